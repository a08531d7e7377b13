"""The sentence-pair corpora: their files, and what their labels mean here."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from paraphrase_training.corpora.files import CorpusError, read_rows
from paraphrase_training.corpora.originals import read_msrpc, read_paraphraser
from paraphrase_training.corpora.pair import Label, Pair

Row = dict[str, Any]


def _two_way(row: Row) -> Label | None:
    return row.get("grade") or ("yes" if int(row["label"]) else "non")


def _same_words(row: Row) -> Label | None:
    """PAWS changes only the order and the wording, so its paraphrases lose no detail."""
    return "precise" if int(row["label"]) else "non"


def _similarity(row: Row) -> Label | None:
    """The STS scale: 5 is equivalent, 4 differs in unimportant details, 3 in important ones."""
    score = float(row["score"])
    for floor, label in ((4.7, "precise"), (4.3, "yes"), (3.6, "near"), (2.7, None)):
        if score >= floor:
            return label  # type: ignore[return-value]
    return "non"


def _inference(row: Row) -> Label | None:
    """One-way entailment says only that a much shorter hypothesis has lost something."""
    if row["label"] == "contradiction":
        return "non"
    if row["label"] == "entailment" and _length_ratio(row) < 0.7:
        return "inexact"
    return None


def _scored_inference(row: Row) -> Label | None:
    score = float(row["score"])
    if row["label"] == "entailment":
        return "yes" if score >= 4.5 else "near" if score >= 4 else None
    return "non" if row["label"] == "contradiction" or score < 3.6 else None


def _simplified(row: Row) -> Label | None:
    """A simplification that keeps most of the length keeps the claim."""
    ratio = _length_ratio(row)
    return "yes" if ratio >= 0.75 else "near" if ratio >= 0.55 else None


def _russian_paws(row: Row) -> Label | None:
    """Its Wikipedia rows translate PAWS-Wiki pairs; by their figures, some are from the test split."""
    return _same_words(row) if row["source"] == "qqp" else None


_QUESTION = re.compile("什么|怎么|怎样|如何|为何|多少|[吗哪谁啥呢求?？]")
# The products that every AFQMC question is about. That corpus is kept unseen.
_AFQMC = re.compile("花呗|借呗|蚂蚁|\\*\\*\\*")


def _simclue(*, questions: bool) -> Callable[[Row], Label | None]:
    def label(row: Row) -> Label | None:
        texts = row["text_a"], row["text_b"]
        if any(map(_AFQMC.search, texts)) or any(map(_QUESTION.search, texts)) != questions:
            return None
        # Among its statements, a much shorter "paraphrase" is a one-way entailment.
        if not questions and int(row["label"]) and _length_ratio(row) < 0.75:
            return None
        return _two_way(row)

    return label


def _length_ratio(row: Row) -> float:
    shorter, longer = sorted((len(row["text_a"]), len(row["text_b"])))
    return shorter / max(longer, 1)


@dataclass(frozen=True)
class Layout:
    # Gives None for a row that teaches nothing safe.
    label: Callable[[Row], Label | None] = _two_way
    train: str = "train"
    test: str = "test"
    # Corpora of one family translate each other, and their rows share ids.
    family: str = ""


# A name is a folder under the data folder; "#part" picks some of its rows.
# A folder that is not listed has train.jsonl.gz and test.jsonl.gz, with `label` or `grade`.
_LAYOUTS = {
    "en/paws-wiki": Layout(_same_words, train="dev", family="paws"),
    "en/qqp#positives": Layout(train="train-extra-positives"),
    "en/sick": Layout(_scored_inference),
    "en/snli-counterfactual": Layout(_inference),
    "en/stsb": Layout(_similarity, test="dev", family="stsb"),
    "en/wiki-nli": Layout(_inference),
    "ru/rupaws": Layout(_russian_paws),
    "ru/rusimplesenteval": Layout(_simplified, train="dev"),
    "ru/stsb-ru": Layout(_similarity, test="dev", family="stsb"),
    "zh/afqmc": Layout(test="dev"),
    "zh/lcqmc": Layout(train="dev"),
    "zh/ocnli": Layout(_inference, test="dev"),
    "zh/pawsx-zh": Layout(_same_words, train="dev", family="paws"),
    "zh/simclue-sample#questions": Layout(_simclue(questions=True)),
    "zh/simclue-sample#statements": Layout(_simclue(questions=False)),
}
# The makers' own files, read where a folder has no JSON Lines.
_ORIGINALS: dict[tuple[str, str], tuple[str, Callable[[Path], list[Row]]]] = {
    ("en/mrpc", "train"): ("msr_paraphrase_train.txt", read_msrpc),
    ("en/mrpc", "test"): ("msr_paraphrase_test.txt", read_msrpc),
    ("ru/paraphraser", "train"): ("paraphrases.xml*", read_paraphraser),
    ("ru/paraphraser", "test"): ("paraphrases_gold.xml*", read_paraphraser),
}


def folder_of(corpus: str) -> str:
    return corpus.partition("#")[0]


def training_pairs(data: Path, corpus: str) -> list[Pair]:
    return _read(data, corpus, _LAYOUTS.get(corpus, Layout()).train)


def held_out_pairs(data: Path, corpus: str) -> list[Pair]:
    """The test split, or the dev split of a corpus whose test labels are not public."""
    return _read(data, corpus, _LAYOUTS.get(corpus, Layout()).test)


def all_held_out_texts(data: Path) -> list[tuple[str, str]]:
    """Every held-out sentence pair in the data folder, whatever its label."""
    paths = set(data.glob("*/*/test.jsonl.gz"))
    paths |= {data / folder_of(corpus) / f"{layout.test}.jsonl.gz" for corpus, layout in _LAYOUTS.items()}
    return [(row["text_a"], row["text_b"]) for path in paths if path.exists() for row in read_rows(path)]


def _read(data: Path, corpus: str, split: str) -> list[Pair]:
    layout = _LAYOUTS.get(corpus, Layout())
    pairs = []
    for number, row in enumerate(_rows(data, folder_of(corpus), split), start=1):
        try:
            label = layout.label(row)
            group = f"{layout.family} {row['id'].rpartition('-')[2]}" if layout.family else ""
            if label is not None:
                pairs.append(Pair(row["text_a"], row["text_b"], label, corpus, group))
        except (KeyError, TypeError, ValueError) as error:
            raise CorpusError(f"{corpus} ({split}), row {number}: a missing or bad field: {error}") from error
    return pairs


def _rows(data: Path, folder: str, split: str) -> list[Row]:
    path = data / folder / f"{split}.jsonl.gz"
    if not path.exists() and (folder, split) in _ORIGINALS:
        pattern, read = _ORIGINALS[folder, split]
        for original in sorted((data / folder).rglob(pattern)):
            return read(original)
    return read_rows(path)
