"""A list of texts, with the copies of each folded into one entry."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from paraphrase.errors import InputError
from paraphrase.mining.examiner import Description, Text
from paraphrase.mining.results import SharedTemplate, Side, Skipped
from paraphrase.mining.templates import Wording, find_templates
from paraphrase.mining.vectors import Vectors

Describe = Callable[[Sequence[Text]], Iterable[Description | InputError]]


@dataclass(frozen=True)
class Collection:
    """Entries are numbered in the order of their first copies."""

    texts: dict[int, Text]  # those that can be read, by index
    copies: list[list[int]]  # for each entry, its indexes
    descriptions: list[Description]  # for each entry
    skipped: list[Skipped]

    def text_of(self, entry: int) -> Text:
        return self.texts[self.copies[entry][0]]

    @cached_property
    def vectors(self) -> Vectors:
        return Vectors.unpack([each.vector for each in self.descriptions])

    def passages(self) -> Vectors:
        cells = [each.passages for each in self.descriptions if each.passages is not None]
        owners = np.repeat(np.arange(len(cells)), list(map(len, cells)))
        return Vectors(owners, np.zeros(len(owners), bool), self.vectors.languages[owners], np.vstack(cells))


def read_collections(
    describe: Describe, sides: dict[Side, list[str]]
) -> tuple[list[Collection], list[SharedTemplate]]:
    """A text is described once, however often and on whichever sides it stands."""
    sent = dict.fromkeys(text for texts in sides.values() for text in texts if isinstance(text, str))
    texts = {each: Text(each) for each in sent}
    described = dict(zip(sent, describe(list(texts.values())), strict=True))

    articles: dict[bytes, tuple[str, Wording]] = {}
    for text, each in described.items():
        if isinstance(each, Description) and each.wording:
            articles.setdefault(each.key, (text, each.wording))
    templates: list[SharedTemplate] = []
    if articles:
        found, templates = find_templates(*zip(*articles.values(), strict=True))
        by_key = dict(zip(articles, found, strict=True))
        changed = {
            text: Text(text, by_key[each.key])
            for text, each in described.items()
            if isinstance(each, Description) and by_key[each.key]
        }
        texts |= changed
        described |= zip(changed, describe(list(changed.values())), strict=True)
    return [_folded(side, _look_up(own, texts, described)) for side, own in sides.items()], templates


def _look_up(
    own: list[str], texts: dict[str, Text], described: dict[str, Description | InputError]
) -> Iterator[tuple[Text, Description] | InputError]:
    for text in own:
        if not isinstance(text, str):
            yield InputError("invalid_request", f"The text must be a string, not {type(text).__name__}.")
        else:
            yield each if isinstance(each := described[text], InputError) else (texts[text], each)


def _folded(side: Side, readings: Iterable[tuple[Text, Description] | InputError]) -> Collection:
    collection = Collection({}, [], [], [])
    entries: dict[bytes, int] = {}
    for index, reading in enumerate(readings):
        if isinstance(reading, InputError):
            collection.skipped.append(
                Skipped(field=side, index=index, code=reading.code, detail=reading.detail)
            )
            continue
        collection.texts[index], description = reading
        if (entry := entries.setdefault(description.key, len(entries))) == len(collection.copies):
            collection.copies.append([])
            collection.descriptions.append(description)
        collection.copies[entry].append(index)
    return collection
