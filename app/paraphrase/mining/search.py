"""Texts in; pairs and groups out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from tqdm import tqdm

from paraphrase.errors import InputError
from paraphrase.mining import walking
from paraphrase.mining.collection import Collection, read_collections
from paraphrase.mining.examiner import Description, Examiner, Text, Texts
from paraphrase.mining.groups import form_groups
from paraphrase.mining.judging import Inquiry, Judge, Pair
from paraphrase.mining.neighbours import find_neighbours
from paraphrase.mining.results import Findings, FoundArticlePair, FoundPair, Side
from paraphrase.mining.vectors import Vectors, centred
from paraphrase.results import ArticleVerdict, Verdict

_PASSAGE_NEIGHBOURS = 32
# Articles are compared with their nearest, however far off, for this many characters in all: a class's worth.
_SPARE_CHARS = 2_000_000
_LEAST_CHARS = 2000


def mine(
    examiner: Examiner, texts: Iterable[str], against: Iterable[str] | None = None, progress: bool = False
) -> Findings:
    bar = partial(tqdm, unit=" texts", leave=False, delay=1, disable=None if progress else True)

    def describe(items: Sequence[Text]) -> Iterable[Description | InputError]:
        return bar(examiner.describe(items), "Reading", len(items))

    sides: dict[Side, list[str]] = {"texts": listed(texts, "texts")}
    if against is not None:
        sides["against"] = listed(against, "against")
    collections, templates = read_collections(describe, sides)
    own, other = collections[0], collections[-1]
    found: dict[str, Any] = {"pairs": [], "groups": []}
    if own.copies and other.copies:
        judge = Judge(examiner, own, other)
        for title, inquiries in _searches(collections):
            with bar(desc=title, total=len(own.copies)) as shown:
                judge.settle(inquiries, shown.update)
        if own is other:
            found |= _groups(judge, own)
        found["pairs"] = _pairs(examiner, judge, own, other)
    skipped = [each for collection in collections for each in collection.skipped]
    return Findings(**found, skipped=skipped, templates=templates)


def listed(texts: Iterable[str], field: Side) -> list[str]:
    if isinstance(texts, str | bytes | Mapping) or not isinstance(texts, Iterable):
        raise InputError("invalid_request", f"{field} must be a list of texts, not {type(texts).__name__}.")
    return list(texts)


def _searches(collections: list[Collection]) -> Iterator[tuple[str, Iterator[Inquiry]]]:
    own, other = collections[0], collections[-1]
    wholes = [each.vectors for each in collections]
    if own.descriptions[0].wording is None:
        yield "Checking", _walks(wholes, walking.MOST_NEIGHBOURS, walking.SENTENCES)
    else:
        sizes = [[max(len(text.sent), _LEAST_CHARS) for text in each.texts.values()] for each in (own, other)]
        least = int(_SPARE_CHARS / len(own.copies) / sum(sum(each) / len(each) for each in sizes))
        yield "Checking", _walks(centred(wholes), walking.MOST_NEIGHBOURS, walking.ARTICLES, least)
    if own.descriptions[0].passages is not None:
        passages = centred([each.passages() for each in collections])
        yield "Checking passages", _walks(passages, _PASSAGE_NEIGHBOURS, walking.PASSAGES)
    if own is not other:
        # The search is approximate in a large archive, and a plain copy must never be missed.
        entries = {each.key: entry for entry, each in enumerate(other.descriptions)}
        copies = ((entry, entries.get(each.key)) for entry, each in enumerate(own.descriptions))
        yield "Checking copies", (_ask(entry, copy) for entry, copy in copies if copy is not None)


def _walks(sides: list[Vectors], count: int, effort: walking.Effort, least: int = 0) -> Iterator[Inquiry]:
    for entry, neighbours in find_neighbours(sides[0], sides[-1], count):
        if not effort.is_centred:
            neighbours = walking.above_background(neighbours, len(sides[-1]))
        yield _follow(entry, walking.Walk(neighbours, effort, least))


def _follow(entry: int, walk: walking.Walk[int]) -> Inquiry:
    for neighbour in walk:
        walk.reward((yield (entry, neighbour)).worth)


def _ask(entry: int, other: int) -> Inquiry:
    yield entry, other


def _groups(judge: Judge, own: Collection) -> dict[str, list[Any]]:
    joined = form_groups(judge, own.vectors, list(map(len, own.copies)))
    members = ((sorted(index for entry in each for index in own.copies[entry]), each[0]) for each in joined)
    groups = sorted((indexes, own.copies[kept][0]) for indexes, kept in members if len(indexes) > 1)
    return {"groups": [indexes for indexes, _ in groups], "keep": [kept for _, kept in groups]}


def _pairs(examiner: Examiner, judge: Judge, own: Collection, other: Collection) -> list[FoundPair]:
    accepted = {pair: each.verdict for pair, each in judge.known.items() if each.verdict}
    places = _places_within(own, accepted) if own is other else _places_across(own, other, accepted)
    known = {(own.text_of(a), other.text_of(b)): verdict for (a, b), verdict in accepted.items()}
    return _pairs_at(examiner, {(a, b): (own.texts[a], other.texts[b]) for a, b in places}, known)


def _places_within(own: Collection, accepted: Iterable[Pair]) -> Iterator[Pair]:
    """The first copy of a text speaks for all, and each later copy is paired with it alone."""
    yield from ((own.copies[a][0], own.copies[b][0]) for a, b in accepted)
    yield from ((first, copy) for first, *later in own.copies for copy in later)


def _places_across(own: Collection, other: Collection, accepted: Mapping[Pair, Verdict]) -> Iterator[Pair]:
    """Every new text gets its matches. A later copy in the archive is named once, with its likeliest."""
    named = set()
    for a, b in sorted(accepted, key=lambda pair: (-accepted[pair].probability, pair)):
        yield from ((copy, other.copies[b][0]) for copy in own.copies[a])
        if b not in named:
            named.add(b)
            yield from ((own.copies[a][0], copy) for copy in other.copies[b][1:])


def _pairs_at(
    examiner: Examiner, wanted: dict[Pair, Texts], known: Mapping[Texts, Verdict]
) -> list[FoundPair]:
    """A copy that is spelled otherwise gets a verdict of its own, whose spans point into it."""
    fresh = [texts for texts in dict.fromkeys(wanted.values()) if texts not in known]
    verdicts = {
        **known,
        **{texts: each.verdict for each, texts in zip(examiner.judge(fresh), fresh, strict=True)},
    }
    pairs = [
        (FoundArticlePair if isinstance(verdict, ArticleVerdict) else FoundPair)(
            index_a=a, index_b=b, **vars(verdict)
        )
        for (a, b), texts in wanted.items()
        if (verdict := verdicts[texts]) is not None
    ]
    return sorted(pairs, key=lambda pair: (-pair.probability, pair.index_a, pair.index_b))
