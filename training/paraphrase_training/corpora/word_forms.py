"""Inflection: lemminflect for English, pymorphy3 for Russian. Chinese words keep their form."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import lemminflect
import pymorphy3

from paraphrase.options import Language

ENGLISH_TAGS = {"verb": "VERB", "noun": "NOUN", "adj": "ADJ", "adv": "ADV"}
RUSSIAN_PARTS = {
    **dict.fromkeys(["VERB", "INFN", "PRTS", "PRTF", "GRND"], "verb"),
    **dict.fromkeys(["ADJF", "ADJS"], "adj"),
    **dict.fromkeys(["ADVB", "PRED", "COMP", "PRCL"], "adv"),
    "NOUN": "noun",
}


class Reading(NamedTuple):
    """One way to understand a written word. `tag` is a Penn tag, a pymorphy3 tag or None."""

    lemma: str
    part: str
    tag: Any


@cache
def _analyser() -> pymorphy3.MorphAnalyzer:
    return pymorphy3.MorphAnalyzer()


@lru_cache(maxsize=50_000)
def parse_russian(word: str) -> list[Any]:
    """pymorphy3's parses, likeliest first."""
    return _analyser().parse(word)


@lru_cache(maxsize=50_000)
def readings(word: str, language: Language) -> list[Reading]:
    """The readings of a lower-case word."""
    if language == "zh":
        return [Reading(word, part, None) for part in ENGLISH_TAGS]
    if language == "ru":
        parse = parse_russian(word)[0]
        part = RUSSIAN_PARTS.get(parse.tag.POS)
        if part is None or {"Supr", "Name", "Surn", "Geox"} & parse.tag.grammemes:
            return []
        return [Reading(word if part == "adv" else parse.normal_form, part, parse.tag)]
    lemmas = lemminflect.getAllLemmas(word)
    return [
        Reading(lemma, part, tag)
        for part, upos in ENGLISH_TAGS.items()
        for lemma in lemmas.get(upos, ())[:1]
        for tag, forms in _english_forms(lemma, part).items()
        if word in forms[:1]
    ]


def inflect_like(lemma: str, reading: Reading, language: Language) -> str | None:
    """`lemma` in the form of `reading`, or None if it has no such form or would break agreement."""
    if language == "en":
        return next(iter(_english_forms(lemma, reading.part).get(reading.tag, ())), None)
    if language == "zh" or reading.part == "adv":
        return lemma
    tag, parse = reading.tag, _russian_lemma(lemma, reading.part)
    if parse is None or parse.tag.aspect != tag.aspect or parse.tag.transitivity != tag.transitivity:
        return None
    if reading.part == "noun" and tag.number == "sing" and parse.tag.gender != tag.gender:
        return None
    wanted = {tag.POS, tag.case, tag.number, tag.person, tag.tense, tag.mood, tag.voice, tag.involvement}
    if reading.part != "noun":
        wanted |= {tag.gender, tag.animacy}
    form = parse.inflect({str(grammeme) for grammeme in wanted if grammeme})
    return form.word if form else None


def inflect_russian(lemma: str, part: str, *grammemes: str) -> str | None:
    parse = _russian_lemma(lemma, part)
    form = parse and parse.inflect(set(grammemes))
    return form.word if form else None


def inflect_english(lemma: str, tag: str) -> str:
    return lemminflect.getInflection(lemma, tag)[0]


def all_forms(lemma: str, part: str, language: Language) -> set[str]:
    """The common forms of a word, for stemmers that miss `bought` or `куплю`."""
    if language == "en":
        return {lemma, *(forms[0] for forms in _english_forms(lemma, part).values())}
    parse = _russian_lemma(lemma, part) if language == "ru" and part != "adv" else None
    rare = {"PRTF", "GRND", "Supr", "Cmp2", "incl", "Infr", "Arch", "Abbr", "V-ej"}
    return {lemma, *(form.word for form in (parse.lexeme if parse else ()) if not rare & form.tag.grammemes)}


@lru_cache(maxsize=50_000)
def _english_forms(lemma: str, part: str) -> dict[str, tuple[str, ...]]:
    forms = lemminflect.getAllInflections(lemma, ENGLISH_TAGS[part])
    if "VBD" in forms:
        forms.setdefault("VBN", forms["VBD"])
    return forms or {{"verb": "VB", "noun": "NN", "adj": "JJ", "adv": "RB"}[part]: (lemma,)}


def _russian_lemma(lemma: str, part: str) -> Any:
    tag = {"verb": "INFN", "adj": "ADJF", "noun": "NOUN"}[part]
    parses = (parse for parse in parse_russian(lemma) if tag == parse.tag.POS)
    return next((parse for parse in parses if parse.word == parse.normal_form), None)
