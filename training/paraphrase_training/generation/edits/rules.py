"""Edits that are written as data: sets of interchangeable phrases, and regular expressions."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from paraphrase.options import Language
from paraphrase_training.corpora.word_forms import parse_russian
from paraphrase_training.generation.edits.casing import capitalise_like, lower_first
from paraphrase_training.generation.resources import read_lines
from paraphrase_training.generation.rewriting import mend_articles, replace, word_spans

LOWERED = re.compile("<([^<>]*)>")


@dataclass
class Section:
    """The rules of one kind of edit."""

    patterns: list[tuple[re.Pattern[str], str]] = field(default_factory=list)
    sets: list[tuple[re.Pattern[str], list[str]]] = field(default_factory=list)
    lemmas: dict[str, list[str]] = field(default_factory=dict)


@cache
def rules(language: Language) -> dict[str, dict[str, Section]]:
    """Sections by label, then by kind."""
    found: dict[str, dict[str, Section]] = {}
    section = Section()
    for line in read_lines("rules", f"{language}.txt"):
        if line.startswith("["):
            label, kind = line.strip("[]").split()
            section = found.setdefault(label, {})[kind] = Section()
        elif line.startswith("/"):
            pattern, text = line[1:-1].split("/ => /")
            section.patterns.append((re.compile(pattern), text))
        elif " => " not in line:
            members = line.split(" == ")
            if language == "ru" and all(_declinable(member) for member in members):
                section.lemmas.update(dict.fromkeys(members, members))
            else:
                section.sets.append((_any_of(members, language), members))
    return found


def apply_rules(text: str, language: Language, section: Section, rng: random.Random) -> list[str]:
    """One edited text for each place where a rule fits."""
    matches = [(match, new) for pattern, new in section.patterns for match in pattern.finditer(text)]
    for pattern, members in section.sets:
        for match in pattern.finditer(text):
            # A member that is already in the sentence would make nonsense: "a man and a man".
            if others := [
                m for m in members if m.lower() != match[0].lower() and (language == "ru" or m not in text)
            ]:
                matches.append((match, rng.choice(others)))
    if language == "zh" and matches:
        bounds = {0, *(end for _, end in word_spans(text, "zh"))}
        matches = [(match, new) for match, new in matches if {match.start(), match.end()} <= bounds]
    edited = [_expand(match, new, language) for match, new in matches]
    return edited + list(_swap_lemmas(text, section.lemmas, rng))


def _expand(match: re.Match[str], template: str, language: Language) -> str:
    new = LOWERED.sub(lambda inner: lower_first(inner[1], language), match.expand(template))
    text = match.string[: match.start()] + new + match.string[match.end() :]
    return mend_articles(capitalise_like(text.replace(" .", "."), match.string))


def _any_of(members: list[str], language: Language) -> re.Pattern[str]:
    options = "|".join(re.escape(member) for member in sorted(members, key=len, reverse=True))
    if language == "zh":
        return re.compile(options)
    return re.compile(rf"(?<![\w'-])(?:{options}|^(?i:{options}))(?![\w-])")


def _declinable(word: str) -> bool:
    parse = parse_russian(word)[0]
    return (
        parse.tag.POS in ("NOUN", "ADJF")
        and parse.normal_form.replace("ё", "е") == word
        and "Abbr" not in parse.tag
    )


def _swap_lemmas(text: str, lemmas: dict[str, list[str]], rng: random.Random) -> Iterator[str]:
    for start, end in word_spans(text, "ru") if lemmas else ():
        word = text[start:end]
        parse = parse_russian(word.lower())[0]
        lemma, tag = parse.normal_form.replace("ё", "е"), parse.tag
        if lemma not in lemmas or not tag.case:
            continue
        others = [parse_russian(other)[0] for other in lemmas[lemma] if other != lemma]
        wanted = {tag.case, tag.number}
        if tag.POS == "ADJF":
            wanted |= {tag.gender, tag.animacy} - {None}
        elif re.search(r"\w([ыио]й|[ая]я|[ую]ю|[ое]го|[ое]м) $", text[:start]) or re.search(
            r"л[аи]?\b", text
        ):
            others = [other for other in others if other.tag.gender == tag.gender]  # keeps agreement
        if others and (form := rng.choice(others).inflect({str(grammeme) for grammeme in wanted})):
            new = form.word.replace("ё", "е")
            yield replace(text, start, end, new.capitalize() if word[0].isupper() else new)
