"""Texts in; pairs and groups out."""

from collections.abc import Iterable, Iterator, Mapping

from paraphrase.errors import InputError
from paraphrase.mining.collection import Collection, read_collection
from paraphrase.mining.examiner import Examiner, Texts
from paraphrase.mining.groups import form_groups
from paraphrase.mining.judging import Inquiry, Judge, Pair
from paraphrase.mining.neighbours import find_candidates
from paraphrase.mining.results import Findings, FoundArticlePair, FoundPair, Side
from paraphrase.results import ArticleVerdict, Verdict

# A text's candidates are tried nearest first, until this many have failed.
PATIENCE = 2


def mine(examiner: Examiner, texts: Iterable[str], against: Iterable[str] | None = None) -> Findings:
    own = read_collection(examiner, listed(texts, "texts"), "texts")
    other = own if against is None else read_collection(examiner, listed(against, "against"), "against")
    judge = Judge(examiner, own, other)
    judge.settle(_try(entry, candidates) for entry, candidates in find_candidates(own, other))
    if own is other:
        joined = form_groups(judge, own.vectors)
        members = (sorted(index for entry in group for index in own.copies[entry]) for group in joined)
        groups, skipped = sorted(each for each in members if len(each) > 1), own.skipped
        places = _places_within(own, judge.accepted)
    else:
        # The search is approximate in a large archive, and a plain copy must never be missed.
        judge.settle(
            _try(entry, [other.entries[key]]) for key, entry in own.entries.items() if key in other.entries
        )
        groups, skipped = [], own.skipped + other.skipped
        places = _places_across(own, other, judge.accepted)
    known = {(own.text_of(a), other.text_of(b)): verdict for (a, b), verdict in judge.accepted.items()}
    pairs = _pairs_at(examiner, {(a, b): (own.texts[a], other.texts[b]) for a, b in places}, known)
    return Findings(pairs=pairs, groups=groups, skipped=skipped)


def listed(texts: Iterable[str], field: Side) -> list[str]:
    if isinstance(texts, str | bytes | Mapping) or not isinstance(texts, Iterable):
        raise InputError("invalid_request", f"{field} must be a list of texts, not {type(texts).__name__}.")
    return list(texts)


def _try(entry: int, candidates: list[int]) -> Inquiry:
    failures = 0
    for candidate in candidates:
        failures += not (yield entry, candidate)
        if failures == PATIENCE:
            return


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
        **{texts: verdict for verdict, texts in zip(examiner.judge(fresh), fresh, strict=True)},
    }
    pairs = [
        (FoundArticlePair if isinstance(verdict, ArticleVerdict) else FoundPair)(
            index_a=a, index_b=b, **vars(verdict)
        )
        for (a, b), texts in wanted.items()
        if (verdict := verdicts[texts]) is not None
    ]
    return sorted(pairs, key=lambda pair: (-pair.probability, pair.index_a, pair.index_b))
