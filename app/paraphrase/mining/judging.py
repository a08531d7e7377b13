"""Puts the questions of many small searches to the model together."""

from collections.abc import Callable, Generator, Iterable
from itertools import islice

from paraphrase.mining.collection import Collection
from paraphrase.mining.examiner import Examiner, Judgement

Pair = tuple[int, int]
# Yields a pair of entries, and is sent its judgement.
Inquiry = Generator[Pair, Judgement, None]

_INQUIRIES_AT_ONCE = 1024


class Judge:
    """Judges each pair of an entry of `own` and an entry of `other` once."""

    def __init__(self, examiner: Examiner, own: Collection, other: Collection) -> None:
        self._examiner = examiner
        self._own, self._other = own, other
        self.known: dict[Pair, Judgement] = {}

    def settle(self, inquiries: Iterable[Inquiry], advance: Callable[[int], object] = int) -> None:
        """Run them to their ends, in rounds of one new pair from each. `advance` is told how many ended."""
        fresh = iter(inquiries)
        waiting: list[tuple[Inquiry, Pair]] = []
        while (begun := list(islice(fresh, _INQUIRIES_AT_ONCE - len(waiting)))) or waiting:
            running = [*waiting, *((each, next(each, None)) for each in begun)]
            waiting = [(each, pair) for each, asked in running if (pair := self._resume(each, asked))]
            advance(len(running) - len(waiting))
            pairs = sorted({pair for _, pair in waiting})
            texts = [(self._own.text_of(a), self._other.text_of(b)) for a, b in pairs]
            self.known |= zip(pairs, self._examiner.judge(texts), strict=True)

    def _resume(self, inquiry: Inquiry, pair: Pair | None) -> Pair | None:
        """Answer what is known, and return the first pair that is not."""
        while pair is not None:
            if self._own is self._other:
                pair = min(pair), max(pair)
            if pair not in self.known:
                return pair
            try:
                pair = inquiry.send(self.known[pair])
            except StopIteration:
                break
        return None
