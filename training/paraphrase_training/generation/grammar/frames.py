"""Frames: sets of conflicting meanings, each with templates that say it in every language."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import cast

from paraphrase.options import Language
from paraphrase_training.generation.grammar.vocabulary import vocabulary
from paraphrase_training.generation.resources import read_lines

SLOT_NAME = re.compile(r"\{([a-z]+\d?)")
TOPIC_CLASSES = {"object", "verb", "state", "quality"}


@dataclass(eq=False)
class Meaning:
    kind: str  # how it differs from the frame's other meanings
    templates: dict[Language, list[str]] = field(default_factory=dict)

    @property
    def slots(self) -> list[str]:
        return slots_of(self.templates["en"][0])


@dataclass(eq=False)
class Frame:
    kind: str  # how the templates of a meaning differ
    options: dict[str, str]
    meanings: list[Meaning] = field(default_factory=list)

    @property
    def slots(self) -> list[str]:
        return sorted({slot for meaning in self.meanings for slot in meaning.slots})

    @property
    def topics(self) -> list[str]:
        """The topics that have every class the frame needs."""
        if "topics" in self.options:
            return self.options["topics"].split(",")
        needed = {class_of(slot) for slot in self.slots} & TOPIC_CLASSES
        topics = [name.split(".")[0] for name in vocabulary() if name.endswith(".object")]
        return [topic for topic in topics if all(f"{topic}.{name}" in vocabulary() for name in needed)]


def slots_of(template: str) -> list[str]:
    counted = ["count"] if ":counted" in template else []
    return sorted({*SLOT_NAME.findall(template), *counted})


def class_of(slot: str) -> str:
    return slot.rstrip("12")


@cache
def frames() -> list[Frame]:
    found: list[Frame] = []
    for line in read_lines("frames"):
        mark, rest = line.split(" ", 1)
        if mark == "@":
            kind, *options = rest.split()
            found.append(Frame(kind, dict(option.partition("=")[::2] for option in options)))
        elif mark == "=":
            found[-1].meanings.append(Meaning(rest))
        else:
            found[-1].meanings[-1].templates[cast(Language, mark)] = rest.split(" ; ")
    return found
