"""The words that fill a template's slots."""

from dataclasses import dataclass
from functools import cache

from paraphrase.options import Language
from paraphrase_training.generation.resources import read_lines

LANGUAGES: tuple[Language, ...] = ("en", "ru", "zh")


@dataclass(eq=False)
class Entry:
    """One concept, with its synonyms in each language."""

    words: dict[Language, list[str]]
    opposite: "Entry | None" = None


@cache
def vocabulary() -> dict[str, list[Entry]]:
    classes: dict[str, list[Entry]] = {}
    entries: list[Entry] = []
    for line in read_lines("vocabulary"):
        if line.startswith("["):
            entries = classes[line.strip("[]")] = []
            continue
        columns = zip(LANGUAGES, line.removeprefix("! ").split(" | "), strict=True)
        entry = Entry({language: column.split(", ") for language, column in columns})
        if line.startswith("!"):
            entry.opposite, entries[-1].opposite = entries[-1], entry
        entries.append(entry)
    return classes
