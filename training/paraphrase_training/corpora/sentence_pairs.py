"""The sentence-pair corpora: their files, and what their labels mean here."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import itemgetter
from pathlib import Path
from typing import Any

from rapidfuzz.fuzz import token_sort_ratio

from paraphrase_training.corpora.aligned import aligned_rows
from paraphrase_training.corpora.clusters import Clustering, Row, bucket, cluster_pairs
from paraphrase_training.corpora.files import CorpusError, read_rows
from paraphrase_training.corpora.held_out import chance, fold
from paraphrase_training.corpora.originals import read_msrpc, read_paraphraser
from paraphrase_training.corpora.pair import Label, Pair

_KEPT_BACK_SHARE = 0.15
_RARE_NAME = 12  # in so many PAWS pairs at most
_NAMES_LOST = 3  # such as months, and the capitals that open a sentence
_DIGITS = re.compile(r"\d+")
_GROUP = itemgetter("group")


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


def _edited_inference(row: Row) -> Label | None:
    """Where the hypothesis is the premise reworded, an entailment of like length has lost little."""
    if token_sort_ratio(row["text_a"], row["text_b"]) < 55:
        return None
    return "yes" if row["label"] == "entailment" and _length_ratio(row) >= 0.85 else _inference(row)


def _whole_inference(row: Row) -> Label | None:
    """A short hypothesis against a long premise is told by its length alone."""
    return _inference(row) if _length_ratio(row) >= 0.6 else None


def _scored_inference(row: Row) -> Label | None:
    score = float(row["score"])
    if row["label"] == "entailment":
        return "yes" if score >= 4.5 else "near" if score >= 4 else None
    return "non" if row["label"] == "contradiction" or score < 3.6 else None


def _simplified(row: Row) -> Label | None:
    """A simplification that keeps most of the length keeps the claim."""
    ratio = _length_ratio(row)
    return "yes" if ratio >= 0.75 else "near" if ratio >= 0.55 else None


def _aligned(row: Row) -> Label | None:
    return _simplified(row) if row["label"] else "non"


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
    # None where the corpus has no test split, and a share of its groups is kept back instead.
    test: str | None = "test"
    # Corpora that translate each other give their rows the same groups.
    group: Callable[[Row], str] = lambda row: ""
    clustering: Clustering | None = None
    # Makes sentence pairs out of a corpus of something else.
    derive: Callable[[list[Row]], list[Row]] = list


def _by_id(family: str) -> Callable[[Row], str]:
    return lambda row: f"{family} {row['id'].rpartition('-')[2]}"


def _clusters(meaning: Callable[[Row], object], circle: Callable[[Row], object], **choices: Any) -> Layout:
    splits = {name: choices.pop(name) for name in ("train", "test") if name in choices}
    return Layout(clustering=Clustering(meaning, circle, **choices), **splits)


def _rewrites(buckets: int, **choices: Any) -> Layout:
    """Rewrites of sentences that have nothing to do with each other, so their negatives are easy and few."""

    def circle(row: Row) -> int | None:
        is_whole = _length_ratio(row) >= 0.8 and _DIGITS.findall(row["text_a"]) == _DIGITS.findall(
            row["text_b"]
        )
        return bucket(row.get("group", fold(row["text_a"])), buckets) if is_whole else None

    return _clusters(lambda row: row["text_a"], circle, negative_share=0.25, pairs_a_cluster=1, **choices)


def _tatoeba_circle(row: Row) -> int | None:
    """Two sentences with one translation often differ in gender or person, unless they have several."""
    return bucket(fold(row["text_a"]), 40) if row["link"] == "direct" or row["pivots"] > 1 else None


def _intents(buckets: int) -> Layout:
    return _clusters(
        itemgetter("intent"), lambda row: bucket(row["text"], buckets), is_loose=True, pairs_a_cluster=1
    )


def _parallel(circle: Callable[[Row], object], **splits: str) -> Layout:
    return _clusters(_GROUP, circle, label="precise", is_parallel=True, negative_share=0.7, **splits)


# A name is a folder under the data folder; "#part" picks some of its rows.
# A folder that is not listed has train.jsonl.gz and test.jsonl.gz, with `label` or `grade`.
_LAYOUTS = {
    "en/advising": _clusters(itemgetter("query"), lambda row: bucket(row["query"], 20), pairs_a_cluster=5),
    "en/asset": _rewrites(100),
    "en/banking77": _intents(20),
    "en/clinc150": _intents(20),
    "en/e2e": _clusters(_GROUP, lambda row: bucket(row["group"], 30), pairs_a_cluster=1),
    "en/nli-new-protocols": Layout(_edited_inference, test="dev"),
    "en/onestopenglish#sentences": Layout(_aligned, "all", None, _GROUP, derive=aligned_rows),
    "en/overnight": _clusters(
        _GROUP, lambda row: (row["domain"], bucket(row["group"], 8)), pairs_a_cluster=1
    ),
    "en/paranlu": _clusters(_GROUP, lambda row: row["group"].rpartition(".")[0], pairs_a_cluster=3),
    "en/sgd-x": _clusters(_GROUP, itemgetter("service"), pairs_a_cluster=3),
    "en/turkcorpus": _rewrites(100),
    "en/wikisplit": _rewrites(200),
    "multi/flores200": _parallel(itemgetter("doc"), train="dev", test="devtest"),
    "multi/home-assistant": _clusters(
        itemgetter("intent", "slots"),
        lambda row: bucket((row["intent"], row["slots"]), 12),
        label="precise",
        test=None,
    ),
    "multi/parakqc": _clusters(
        _GROUP, lambda row: (row["topic"], row["act"], bucket(row["group"], 3)), pairs_a_cluster=1, test=None
    ),
    "multi/pawsx-dev": Layout(_same_words, train="dev", group=lambda row: str(row["row"])),
    "multi/qald9-plus": _clusters(_GROUP, lambda row: bucket(row["group"], 5)),
    "multi/tatoeba-paraphrases": _clusters(
        itemgetter("text_a"), _tatoeba_circle, negative_share=0.5, test=None
    ),
    "multi/tico19": _parallel(lambda row: row["group"][:-1]),
    "multi/wmt20-paraphrased": _rewrites(50),
    "multi/xnli-dev": Layout(_whole_inference, train="dev", group=lambda row: f"xnli {row['row'] // 3}"),
    "multi/xquad-questions": _parallel(itemgetter("paragraph")),
    "zh/oppo-xiaobu": Layout(train="dev"),
    "en/paws-wiki": Layout(_same_words, train="dev", group=_by_id("paws")),
    "en/qqp#positives": Layout(train="train-extra-positives"),
    "en/sick": Layout(_scored_inference),
    "en/snli-counterfactual": Layout(_inference),
    "en/stsb": Layout(_similarity, test="dev", group=_by_id("stsb")),
    "en/wiki-nli": Layout(_inference),
    "ru/rupaws": Layout(_russian_paws),
    "ru/rusimplesenteval": Layout(_simplified, train="dev"),
    "ru/stsb-ru": Layout(_similarity, test="dev", group=_by_id("stsb")),
    "zh/afqmc": Layout(test="dev"),
    "zh/lcqmc": Layout(train="dev"),
    "zh/ocnli": Layout(_inference, test="dev"),
    "zh/pawsx-zh": Layout(_same_words, train="dev", group=_by_id("paws")),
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
    layout = _LAYOUTS.get(corpus, Layout())
    pairs = _read(data, corpus, layout.train)
    if layout.test is not None:
        return pairs
    kept_back = {text for pair in pairs if _is_kept_back(pair) for text in (pair.text_a, pair.text_b)}
    return [pair for pair in pairs if kept_back.isdisjoint((pair.text_a, pair.text_b))]


def held_out_pairs(data: Path, corpus: str) -> list[Pair]:
    """The test split, or the dev split of a corpus whose test labels are not public."""
    layout = _LAYOUTS.get(corpus, Layout())
    if layout.test is None:
        return list(filter(_is_kept_back, _read(data, corpus, layout.train)))
    return _read(data, corpus, layout.test)


def _is_kept_back(pair: Pair) -> bool:
    return chance("kept back", pair.group) < _KEPT_BACK_SHARE


def _read(data: Path, corpus: str, split: str) -> list[Pair]:
    layout = _LAYOUTS.get(corpus, Layout())
    pairs = []
    rows = layout.derive(_rows(data, folder_of(corpus), split))
    try:
        if layout.clustering:
            return cluster_pairs(rows, layout.clustering, corpus)
        for row in rows:
            if (label := layout.label(row)) is not None:
                language = row.get("lang", "auto")
                group = layout.group(row)
                pairs.append(Pair(row["text_a"], row["text_b"], label, corpus, group, language, language))
    except (KeyError, TypeError, ValueError) as error:
        place = "" if layout.clustering else f", row {rows.index(row) + 1}"
        raise CorpusError(f"{corpus} ({split}){place}: a missing or bad field: {error}") from error
    return _with_originals(data, pairs) if corpus == "multi/pawsx-dev" else pairs


def _with_originals(data: Path, pairs: list[Pair]) -> list[Pair]:
    """These rows have lost their ids. Names and figures survive translation, and lead to the English pair."""
    english = _read(data, "en/paws-wiki", "dev")
    originals = {pair.group: _names_in(pair) for pair in english}
    groups_of = defaultdict(list)
    for group, names in originals.items():
        for name in names:
            groups_of[name].append(group)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    names_of: dict[str, set[str]] = defaultdict(set)
    for pair in pairs:
        names_of[pair.group] |= _names_in(pair)
        for name in _names_in(pair):
            if len(groups_of[name]) <= _RARE_NAME:
                votes[pair.group].update(groups_of[name])
    best = {
        row: min(found, key=lambda group: (-found[group], group)) for row, found in votes.items() if found
    }
    return [
        replace(pair, group=best[pair.group])
        for pair in pairs
        if pair.group in best and len(originals[best[pair.group]] - names_of[pair.group]) <= _NAMES_LOST
    ]


def _names_in(pair: Pair) -> set[str]:
    return set(re.findall(r"[A-Z][a-z]{2,}|\d{3,}", f"{pair.text_a} {pair.text_b}"))


def _rows(data: Path, folder: str, split: str) -> list[Row]:
    path = data / folder / f"{split}.jsonl.gz"
    if not path.exists() and (folder, split) in _ORIGINALS:
        pattern, read = _ORIGINALS[folder, split]
        for original in sorted((data / folder).rglob(pattern)):
            return read(original)
    return read_rows(path)
