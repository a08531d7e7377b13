"""What the values in a column of labels mean."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from paraphrase.errors import InputError

# "yes" is a two-way label that means precise or near.
Label = Literal["precise", "near", "non", "yes"]

_WORDS: dict[str, Label] = {
    **dict.fromkeys(("yes", "y", "true", "да", "истина", "是"), "yes"),
    **dict.fromkeys(("no", "n", "false", "нет", "ложь", "否"), "non"),
    "precise": "precise",
    "near": "near",
    "non": "non",
}
_TWO_WAY: dict[str, Label] = {"1": "yes", "0": "non", "-1": "non"}
_GRADED: dict[str, Label] = {"1": "precise", "0": "near", "-1": "non"}
# Spreadsheets and data frames write 1 as 1.0 or 1,00, and typesetting turns a hyphen into a minus or a dash.
_NUMBER = re.compile(r"'?(?:\+|([-\u2010-\u2014\u2212]))? ?([01])(?:[.,]0*)?")
_MOST_SHOWN = 40


def read_labels(values: Sequence[str], places: Sequence[str]) -> tuple[list[Label], str]:
    """The labels, and a sentence that says how they were read. `places` name the rows in messages."""
    names = list(map(_name, values))
    first: dict[str, str] = {}
    for name, value, place in zip(names, values, places, strict=True):
        if name not in _WORDS and name not in _TWO_WAY:
            fault = f"unknown label {value[:_MOST_SHOWN]!r}" if name else "the label is empty"
            raise _bad_label(f"{place}: {fault}. Use 1/0, yes/no, true/false, precise/near/non or 1/0/-1.")
        first.setdefault(name, place)
    is_graded = {"0", "-1"} <= first.keys()
    if "0" in first and not is_graded and first.keys() & {"precise", "near"}:
        raise _bad_label(f"{first['0']}: among named grades, 0 could mean near or non. Write the name.")
    meanings = _WORDS | (_GRADED if is_graded else _TWO_WAY)
    read = _described(Counter(names), meanings)
    if is_graded:
        read += f". These are three grades, because there is a -1 ({first['-1']})"
    return [meanings[name] for name in names], f"Labels: {read}."


def _name(value: str) -> str:
    text = unicodedata.normalize("NFKC", value).casefold()
    text = "".join(each for each in text if unicodedata.category(each) != "Cf").strip()
    if number := _NUMBER.fullmatch(text):
        return "-1" if number[1] and number[2] == "1" else number[2]
    return text


def _described(counts: Counter[str], meanings: dict[str, Label]) -> str:
    used: dict[str, str] = {name: label for name, label in meanings.items() if name in counts}
    if not {"precise", "near"} & set(used.values()):
        used = {name: "no" if label == "non" else label for name, label in used.items()}
    said = {name: name if name == label else f"{name} = {label}" for name, label in used.items()}
    return ", ".join(f"{text} ({counts[name]:,})" for name, text in said.items())


def _bad_label(detail: str) -> InputError:
    return InputError("invalid_request", detail)
