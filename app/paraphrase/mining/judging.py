"""Puts the questions of many small searches to the model together."""

from collections.abc import Generator, Iterable

from paraphrase.mining.collection import Collection
from paraphrase.mining.examiner import Examiner
from paraphrase.results import Verdict

Pair = tuple[int, int]
# Yields a pair of entries, and is sent whether they are paraphrases.
Inquiry = Generator[Pair, bool, None]


class Judge:
    """Judges each pair of an entry of `own` and an entry of `other` once."""

    def __init__(self, examiner: Examiner, own: Collection, other: Collection) -> None:
        self._examiner = examiner
        self._own, self._other = own, other
        self._rejected: set[Pair] = set()
        self.accepted: dict[Pair, Verdict] = {}

    def settle(self, inquiries: Iterable[Inquiry]) -> None:
        """Run them to their ends, in rounds of one new pair from each."""
        waiting = [(each, pair) for each in inquiries if (pair := self._resume(each, next(each, None)))]
        while waiting:
            pairs = sorted({pair for _, pair in waiting})
            texts = [(self._own.text_of(a), self._other.text_of(b)) for a, b in pairs]
            for verdict, judged in zip(self._examiner.judge(texts), pairs, strict=True):
                if verdict is None:
                    self._rejected.add(judged)
                else:
                    self.accepted[judged] = verdict
            waiting = [(each, pair) for each, asked in waiting if (pair := self._resume(each, asked))]

    def _resume(self, inquiry: Inquiry, pair: Pair | None) -> Pair | None:
        """Answer what is known, and return the first pair that is not."""
        while pair is not None:
            if self._own is self._other:
                pair = min(pair), max(pair)
            if pair not in self.accepted and pair not in self._rejected:
                return pair
            try:
                pair = inquiry.send(pair in self.accepted)
            except StopIteration:
                break
        return None
