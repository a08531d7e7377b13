"""Replaces words with their synonyms or antonyms, inflected to fit."""

import random
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jieba

from paraphrase.options import Language
from paraphrase_training.corpora.thesauri import Table, Thesaurus, everyday_thesaurus, read_thesaurus
from paraphrase_training.corpora.word_forms import Reading, inflect_like, readings

WORD = re.compile(r"(?<![\w'-])[^\W\d_]+(?![\w'-])")
ARTICLE = re.compile(r"(^A|(?<=\s)a)n? (?=(\w+))")
VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|eu|one)[aeiou]|hon|hour|8|1[18]$", re.I)
BEFORE_NOUN = re.compile(
    r"\b(an?|the|my|your|his|its|our|their|of|in|on|for|with|no|any|some|every|'s) $", re.I
)
BEFORE_VERB = re.compile(
    r"(\b(to|i|we|you|they|he|she|who|will|would|can|could|should|must|not)|n't) $", re.I
)
BEFORE_PARTICIPLE = re.compile(
    r"(\b(ha[sd]|have|having|is|are|was|were|be|been|being)|'ve) (\w+ly |not )?$", re.I
)
BEFORE_ADJECTIVE = re.compile(r"\b(is|are|was|were|be|very|too|so|more|most) $", re.I)
PARTICLE = re.compile(r" (up|down|out|off|over|away|back|of|to|on|for|with|about|into|like|at|from)\b")
DEGREE = re.compile("(很|太|最|更|较|非常|真|越来越|这么|那么)$")


class Choice(NamedTuple):
    """`text[start:end]` may become any of `forms`."""

    start: int
    end: int
    forms: list[str]
    part: str


class Rewriter:
    """Prefers the project's own list of everyday words, and falls back on the public thesauri."""

    def __init__(self, data: Path, thesauri: Sequence[str]) -> None:
        self._data, self._sources = data, thesauri
        self._thesauri: dict[Language, tuple[Thesaurus, Thesaurus]] = {}

    def rewrite(self, sentence: str, language: Language, share: float, rng: random.Random) -> str:
        """Replaces each word that has a synonym with probability `share`."""
        for choice in reversed(self.synonyms(sentence, language, public=True)):
            if rng.random() < share:
                sentence = replace(sentence, choice.start, choice.end, rng.choice(choice.forms))
        return sentence

    def synonyms(self, text: str, language: Language, *, public: bool) -> list[Choice]:
        tables = [thesaurus.synonyms for thesaurus in self._load(language)[: 1 + public]]
        # A verb before a particle or preposition is part of a phrase that a synonym would break.
        return [
            choice
            for choice in _choices(text, language, tables)
            if not (choice.part == "verb" and PARTICLE.match(text, choice.end))
        ]

    def antonyms(self, text: str, language: Language, *, public: bool) -> list[Choice]:
        tables = [thesaurus.antonyms for thesaurus in self._load(language)[: 1 + public]]
        return list(_choices(text, language, tables))

    def _load(self, language: Language) -> tuple[Thesaurus, Thesaurus]:
        if language not in self._thesauri:
            public = read_thesaurus(self._data, self._sources, language)
            self._thesauri[language] = everyday_thesaurus(language), public
        return self._thesauri[language]


def replace(text: str, start: int, end: int, new: str) -> str:
    """Puts `new` in place, keeping a sentence's first capital and mending "a" or "an"."""
    if start == 0 and text[0].isupper():
        new = new[:1].upper() + new[1:]
    return mend_articles(text[:start] + new + text[end:])


def mend_articles(text: str) -> str:
    def mend(match: re.Match[str]) -> str:
        if match[2].isupper():
            return match[0]  # an abbreviation is read letter by letter
        return match[1] + ("n " if VOWEL_SOUND.match(match[2]) else " ")

    return ARTICLE.sub(mend, text)


@cache
def _segmenter() -> jieba.Tokenizer:
    """jieba's whole dictionary, without the cache file that it keeps in the shared temporary folder."""
    segmenter = jieba.Tokenizer()
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    segmenter.initialized = True
    return segmenter


def word_spans(text: str, language: Language) -> list[tuple[int, int]]:
    if language == "zh":
        return [(start, end) for _, start, end in _segmenter().tokenize(text, HMM=False)]
    return [match.span() for match in WORD.finditer(text)]


def _choices(text: str, language: Language, tables: Sequence[Table]) -> Iterator[Choice]:
    for start, end in word_spans(text, language):
        word = text[start:end]
        if start and word != word.lower():
            continue  # a name
        if (
            language == "zh"
            and len(word) == 1
            and not (DEGREE.search(text[:start]) or word in "买卖赢输涨跌哭")
        ):
            continue  # a lone character has too many senses
        options = readings(word.lower(), language)
        if language == "en":
            options = _likely_english(options, text[:start])
        for table, reading in ((table, reading) for table in tables for reading in options):
            lemmas = sorted(table.get((reading.lemma, reading.part), ()))
            if forms := [form for lemma in lemmas if (form := inflect_like(lemma, reading, language))]:
                yield Choice(start, end, [form.replace("ё", "е") for form in forms], reading.part)
                break


def _likely_english(options: list[Reading], before: str) -> list[Reading]:
    """The readings that fit the word before; none if the part of speech stays in doubt."""
    parts = {reading.part for reading in options}
    if BEFORE_PARTICIPLE.search(before) and (fit := [r for r in options if r.tag in ("VBN", "VBG")]):
        return fit
    for pattern, likely in ((BEFORE_NOUN, "adj noun"), (BEFORE_VERB, "verb"), (BEFORE_ADJECTIVE, "adj")):
        if pattern.search(before):
            part = next((part for part in [*likely.split(), "adv"] if part in parts), "")
            return [reading for reading in options if reading.part == part]
    if len(parts) == 1:
        return options
    return [reading for reading in options if reading.tag in ("VBD", "JJ")][:1]
