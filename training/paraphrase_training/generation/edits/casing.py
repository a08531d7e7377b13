"""Capitals, when a phrase moves to or from the start of its sentence."""

import re

from paraphrase.options import Language
from paraphrase_training.corpora.word_forms import parse_russian, readings

FUNCTION_WORDS = re.compile(
    "the|an?|he|she|it|we|you|they|th(is|at|ese|ose|ere)|my|his|her|its|our|your|their|in|on|at|by|for|from|with|"
    "after|before|during|since|if|when|because|although|despite|as|but|and|some|many|most|all|no|one|two|three|"
    "how|wh(at|y|en|ere|o|ich)|is|are|can|could|would|please|not|none|every|nobody|then|now|while|so"
)


def lower_first(text: str, language: Language) -> str:
    """Lowers the first letter, unless the text starts with a name."""
    match = re.match(r"[A-ZА-Я][a-zа-я]*\b", text)
    if not match:
        return text
    word = match[0].lower()
    if language == "ru":
        parse = parse_russian(word)[0]
        is_common = parse.is_known and not {"Name", "Surn", "Geox", "Orgn"} & parse.tag.grammemes
    else:
        starts_name = text[match.end() : match.end() + 2].strip().isupper()
        is_common = bool(
            FUNCTION_WORDS.fullmatch(word) or (word != "i" and readings(word, "en") and not starts_name)
        )
    return word + text[match.end() :] if is_common else text


def capitalise_like(text: str, original: str) -> str:
    return text[:1].upper() + text[1:] if original[:1].isupper() else text
