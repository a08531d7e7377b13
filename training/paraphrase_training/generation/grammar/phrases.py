"""Inflects the short phrases of the vocabulary."""

from typing import Any

from paraphrase_training.corpora.word_forms import inflect_english, inflect_russian, parse_russian

AGREEING = ("VERB", "PRTS", "ADJS", "ADJF")


def english_phrase(phrase: str, forms: list[str]) -> str:
    first, *rest = phrase.split()
    if "a" in forms:
        return f"a {phrase}"
    if "comparative" in forms:
        is_short = len(phrase) <= 6 and not phrase.endswith(("ful", "ure", "ed")) and phrase != "pricey"
        return inflect_english(phrase, "JJR") if is_short else f"more {phrase}"
    tags = [form for form in forms if form.startswith("VB")]
    return " ".join([inflect_english(first, tags[0]), *rest]) if tags else phrase


def russian_phrase(phrase: str, forms: list[str], gender: str | None) -> str:
    """`gender` is that of the noun which the phrase agrees with."""
    if "/" in phrase:
        verb = phrase.split("/")["impf" in forms]
        wanted = [form for form in forms if form != "impf"]
        wanted += ["plur", "excl"] if "impr" in forms else ["sing", gender] if gender else []
        return (inflect_russian(verb, "verb", *wanted) if wanted else None) or verb
    if "COMP" in forms:
        comparatives = [form for form in _parse(phrase, AGREEING).lexeme if form.tag.POS == "COMP"]
        plain = [form.word for form in comparatives if not {"Cmp2", "V-ej"} & form.tag.grammemes]
        return min(plain, key=lambda word: word.endswith(("ее", "рше"))) if plain else f"более {phrase}"
    if gender:
        parse = _parse(phrase, AGREEING)
        return (parse.inflect({gender, "sing"}) or parse).word
    return decline(phrase, forms[0]) if forms else phrase


def gender_of(phrase: str) -> str:
    """Foreign company names count as feminine, after the word for company."""
    head = _head(phrase.split())[1]
    return "femn" if head is None else str(head.tag.gender or "masc")


def decline(phrase: str, case: str) -> str:
    """Declines the head noun and the adjectives before it."""
    words = phrase.split()
    position, head = _head(words)
    if head is None:
        adjective = _parse(phrase, ("ADJF",)).inflect({case})
        return adjective.word if adjective else phrase
    for index, word in enumerate(words[: position + 1]):
        parse, wanted = (head if index == position else _parse(word, ("ADJF",))), {case, "sing"}
        if index < position and case == "accs" and parse.tag.gender == "masc":
            wanted.add(str(head.tag.animacy))
        form = (parse.inflect(wanted) or parse).word
        words[index] = form.capitalize() if word[0].isupper() else form
    return " ".join(words)


def _head(words: list[str]) -> tuple[int, Any]:
    for index, word in enumerate(words):
        parses = parse_russian(word.lower())
        nouns = [parse for parse in parses if {"NOUN", "nomn", "sing"} <= parse.tag.grammemes]
        is_attribute = index + 1 < len(words) and any(parse.tag.POS == "ADJF" for parse in parses)
        if nouns and not is_attribute:
            return index, next((noun for noun in nouns if word[0].isupper() and "Geox" in noun.tag), nouns[0])
    return 0, None


def _parse(word: str, parts: tuple[str, ...]) -> Any:
    parses = parse_russian(word)
    fitting = [parse for parse in parses if parse.tag.POS in parts and parse.tag.case in (None, "nomn")]
    return next((parse for parse in fitting if parse.tag.mood != "impr"), parses[0])
