"""Edits of the names in a sentence."""

import random
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import jieba

from paraphrase.options import Language
from paraphrase_training.corpora.word_forms import parse_russian, readings
from paraphrase_training.generation.edits.casing import FUNCTION_WORDS, lower_first
from paraphrase_training.generation.grammar.vocabulary import vocabulary
from paraphrase_training.generation.rewriting import word_spans

CAPITALISED = re.compile(r"(?<![\w'-])[A-ZА-Я][a-zа-я]{2,}( [A-ZА-Я][a-zа-я]{2,})*(?![\w-])")
NOT_NAMES = re.compile(
    r"day$|uary$|ber$|^(March|April|June|July|August|Mrs|What|Wh[oye]\w*|How|Which|However)\b|(an|ese|ish)$"
)
# Between two names, these make their order a matter of no importance.
SYMMETRIC = re.compile(
    r"\b(and|or|with|vs?|versus|me[e]?ts?|marri\w+|between|и|или|со?|против)\b|[,、/和与及跟同或-]"
)
ONLY_JOINED = re.compile(r", |,? (and|or|и|или) |[、和与及]")
PERSON_TAGS = {"Name", "Surn"}


def other_names(text: str, language: Language, rng: random.Random) -> Iterator[str]:
    """A name replaced by another of its sort."""
    for start, end, sort in _names(text, language):
        others = [
            entry.words[language][0]
            for name in (("city", "country") if sort == "place" else ("person", "local"))
            for entry in vocabulary()[name]
        ]
        new = rng.choice([other for other in others if language == "zh" or other[0].isupper()])
        name = text[start:end]
        if language == "ru":
            new = _in_case_of(new, name.split()[0])
        if new and new[:3] not in text and not (language == "zh" and new.startswith("我")):
            yield text[:start] + new + text[end:]


def swapped_names(text: str, language: Language) -> Iterator[str]:
    """Two names of one sort, each in the other's role."""
    names = _names(text, language)
    for (start, end, sort), (later_start, later_end, later_sort) in pairwise(names):
        first, between, second = text[start:end], text[end:later_start], text[later_start:later_end]
        if (
            sort != later_sort
            or first in second
            or second in first
            or len(between) < 2
            or SYMMETRIC.search(between)
        ):
            continue
        if language == "ru":
            first, second = _in_case_of(first, second.split()[0]), _in_case_of(second, first.split()[0])
        if first and second:
            yield text[:start] + second + between + first + text[later_end:]


def swapped_conjuncts(text: str, language: Language) -> Iterator[str]:
    """Two neighbours in a list of names, in the other order."""
    if re.search("respectively|соответственно|分别", text):
        return
    for (start, end, sort), (later_start, later_end, later_sort) in pairwise(_names(text, language)):
        between = text[end:later_start]
        # "Paris, Texas" is one place.
        if (
            sort == later_sort
            and ONLY_JOINED.fullmatch(between)
            and (between != ", " or text[later_end:].startswith((" and", " и ")))
        ):
            yield text[:start] + text[later_start:later_end] + between + text[start:end] + text[later_end:]


def _names(text: str, language: Language) -> list[tuple[int, int, str]]:
    """Start, end, and "place" or "person"."""
    if language == "zh":
        known = _chinese_names()
        return [
            (start, end, known[text[start:end]])
            for start, end in word_spans(text, "zh")
            if text[start:end] in known
        ]
    names, text = [], lower_first(text, language)
    for match in CAPITALISED.finditer(text):
        first = match[0].split()[0].lower()
        if language == "ru":
            tags = parse_russian(first)[0].tag.grammemes
            if "Geox" in tags or PERSON_TAGS & tags:
                names.append((*match.span(), "place" if "Geox" in tags else "person"))
        elif not (readings(first, "en") or FUNCTION_WORDS.fullmatch(first) or NOT_NAMES.search(match[0])):
            before = text[: match.start()]
            if not re.search(r"\b([Tt]he|an?|[A-Z]\w*\.?) $", before):
                names.append((*match.span(), "place" if re.search(r"\b(in|from|at) $", before) else "person"))
    return names


def _in_case_of(name: str, model: str) -> str:
    """A Russian name in the case of `model`; empty where the genders differ or it cannot be declined."""
    tag, words = parse_russian(model.lower())[0].tag, []
    for word in name.lower().split():
        parse = parse_russian(word)[0]
        form = parse.inflect({str(tag.case)}) if tag.case and parse.tag.gender == tag.gender else None
        if form is None:
            return ""
        words.append(form.word.replace("ё", "е").capitalize())
    return " ".join(words)


@cache
def _chinese_names() -> dict[str, str]:
    """jieba tags many ordinary words as names, so only the likelier shapes are taken."""
    places = {entry.words["zh"][0] for name in ("city", "country") for entry in vocabulary()[name]}
    names = dict.fromkeys(places, "place")
    with jieba.get_dict_file() as file:
        for word, _, tag in (line.decode().split() for line in file):
            if (
                tag == "ns"
                and re.fullmatch(r"\w{2,3}[省市县]|\w[国州京]|\w{2,}[亚兰斯]", word)
                and word[0] not in "我全各两该外出回"
            ):
                names[word] = "place"
            elif (tag == "nrt" and len(word) > 2) or (
                tag.startswith("nr") and re.fullmatch(r"[王李张刘陈杨赵吴孙]\w\w", word)
            ):
                names[word] = "person"
    return names
