"""The sentences of corpora that pairs are made from. No `test` file is ever opened."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from rapidfuzz import fuzz

from paraphrase.options import Language
from paraphrase.text.normalise import normalise
from paraphrase_training.corpora.files import CorpusError, read_rows
from paraphrase_training.corpora.held_out import GroupSplit, is_tested
from paraphrase_training.corpora.news import language_of, news_sentences
from paraphrase_training.corpora.pair import Label
from paraphrase_training.corpora.treebanks import Token, read_conllu
from paraphrase_training.generation.edits.trees import Tree
from paraphrase_training.generation.variants import Variant

# Characters: short sentences are cheap to encode, and one edit is a large part of them.
LENGTHS: dict[Language, tuple[int, int]] = {"en": (18, 115), "ru": (18, 110), "zh": (6, 36)}
LONG_SHARE, LONG_FACTOR = 0.15, 1.5
# 呗 and its kin mark the finance questions that are kept as an unfamiliar field.
UNWANTED = re.compile(r"[呗唄<>|@#*_\\\[\]=]|[花借]贝|蚂蚁|支付宝|网商|余额宝|https?:|www\.|\.\.|--| [,.?]")
PLAIN_MARKS = str.maketrans("，（）？！：；’ё", ",()?!:;'е")
DIGITS = re.compile(r"\d+")
MIN_SCORE = 4.6
PARALLEL = ("en/stsb", "ru/stsb-ru")


class Base(NamedTuple):
    text: str
    tree: Tree | None = None
    # A paraphrase or translation from the corpus, which is freer than any rule's.
    partner: Variant | None = None
    partner_label: Label = "precise"


def corpus_kind(data: Path, source: str) -> str:
    """One of treebank, pairs, news and thesaurus, by the files in the corpus's folder."""
    folder = data / source
    if any(folder.glob("*.conllu.gz")):
        return "treebank"
    if (folder / "train.jsonl.gz").exists():
        return "pairs"
    if (folder / "antonyms.jsonl.gz").exists() or (folder / "cilin_ex.txt").exists():
        return "thesaurus"
    if (folder / "all.jsonl.gz").exists():
        rows = read_rows(folder / "all.jsonl.gz")
        return "thesaurus" if rows and "synonyms" in rows[0] else "news"
    raise CorpusError(f"{folder} holds no treebank, training pairs, news or thesaurus.")


def read_bases(
    data: Path, source: str, kind: str, limit: int, rng: random.Random, split: GroupSplit
) -> list[Base]:
    """Short, clean sentences in random order. `limit` bounds the news sentences that are read."""
    language = language_of(source)
    if kind == "news":
        sentences = news_sentences(data, source, limit, rng.getrandbits(32), split)
        stop = "。" if language == "zh" else "."  # reading a sentence takes its full stop off
        sentences = [text if text[-1] in "?!" else text + stop for text in sentences]
        bases = [Base(text) for text in sentences if _is_whole(text, language)]
    elif kind == "treebank":
        bases = _treebank_bases(data / source, language)
    else:
        bases = [base for row in _pair_rows(data, source) for base in _pair_bases(row, language)]
    bases = [base for base in bases if _is_short(base.text, language, rng) and not UNWANTED.search(base.text)]
    rng.shuffle(bases)
    return bases


def read_translations(
    data: Path, sources: Sequence[str], language: Language, rng: random.Random
) -> list[Base]:
    """STS sentences beside their translation, where both corpora may be used."""
    if not set(PARALLEL) <= set(sources) or language == "zh":
        return []
    ours, theirs = (_pair_rows(data, source) for source in PARALLEL[:: 1 if language == "en" else -1])
    translations = {row.get("id"): row["text_a"] for row in theirs}
    bases = [
        Base(_clean(row["text_a"]), partner=Variant(_clean(translations[row["id"]]), "translation"))
        for row in ours
        if row.get("id", "") in translations and _is_short(row["text_a"], language, rng)
    ]
    rng.shuffle(bases)
    return bases


def _treebank_bases(folder: Path, language: Language) -> list[Base]:
    # A treebank that comes without a training file lends its development file.
    paths = [path for name in ("train", "dev") if (path := folder / f"{name}.conllu.gz").exists()]
    sentences = read_conllu(paths[0]) if paths else []
    trees = (
        Tree([_plain(token) for token in tokens], language) for tokens in sentences if 4 <= len(tokens) <= 24
    )
    return [Base(tree.text, tree) for tree in trees if _is_whole(tree.text, language) and tree.is_usable()]


def _plain(token: Token) -> Token:
    return replace(token, form=token.form.translate(PLAIN_MARKS))


def _pair_rows(data: Path, source: str) -> list[dict[str, Any]]:
    path = data / source / "train.jsonl.gz"
    rows = read_rows(path)
    if not all(isinstance(row.get(key), str) for row in rows for key in ("text_a", "text_b")):
        raise CorpusError(f"{path}: every row needs the texts 'text_a' and 'text_b'.")
    return [
        row
        for row in rows
        if row["text_a"].strip()
        and row["text_b"].strip()
        and not UNWANTED.search(row["text_a"] + row["text_b"])
        and not is_tested(data, row["text_a"], row["text_b"])
    ]


def _pair_bases(row: dict[str, Any], language: Language) -> list[Base]:
    first, second = row["text_a"], row["text_b"]
    if len(first) > LENGTHS[language][1] * LONG_FACTOR:
        return []
    if row.get("genre") is not None:
        return [Base(_clean(second))]  # OCNLI's premises are transcripts; its hypotheses are plain sentences
    first, second = _clean(first), _clean(second)
    is_same = row["score"] >= MIN_SCORE if "score" in row else row.get("label") == 1
    is_same = is_same and DIGITS.findall(first) == DIGITS.findall(second)
    # Among two-way labels, a pair of like length and wording is seldom a one-way entailment.
    if (
        is_same
        and first != second
        and 0.75 < len(first) / len(second) < 1.33
        and fuzz.ratio(first, second) > 55
    ):
        return [Base(first, None, Variant(second, "corpus"), "precise" if "score" in row else "yes")]
    return [Base(first)]


def _clean(text: str) -> str:
    return " ".join(normalise(text).text.split())


def _is_whole(text: str, language: Language) -> bool:
    """Not a headline, a fragment or a piece of a quotation."""
    balanced = all(text.count(left) == text.count(right) for left, right in ("()", "《》", "（）"))
    starts_well = text[0].isalnum() if language == "zh" else text[0].isupper() and not text.isupper()
    return balanced and starts_well and text[-1] in ".?!。？！" and not re.search('["“”«»:;：；]', text)


def _is_short(text: str, language: Language, rng: random.Random) -> bool:
    shortest, longest = LENGTHS[language]
    return shortest <= len(text) <= longest * (LONG_FACTOR if rng.random() < LONG_SHARE else 1)
