"""The search of a standing collection: vectors to store, and the likeliest stored texts for a new one."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice

from paraphrase.compare.comparer import Comparer
from paraphrase.errors import InputError
from paraphrase.graders import open_model
from paraphrase.inference.context_encoder import WEIGHTS_FILE
from paraphrase.inference.word_vectors import RARITY_FILE, TABLE_FILE, TOKENIZER_FILE, WORDS_FILE
from paraphrase.mining import walking
from paraphrase.mining.examiner import Text, key_of, parts, worth_of
from paraphrase.mining.index import Id, Index
from paraphrase.mining.results import Unit
from paraphrase.mining.task import Task
from paraphrase.options import Options
from paraphrase.results import Verdict
from paraphrase.text import TEXT_VERSION
from paraphrase.timing import stage

_VECTOR_FORMAT = 1
# Neighbours read from the database at a time.
_FETCHED_AT_ONCE = 16


class Finder:
    def __init__(self, comparer: Comparer, unit: Unit, ignore: Sequence[str] = ()) -> None:
        self._comparer, self._unit, self._ignore = comparer, unit, tuple(ignore)
        models = comparer.models
        # The same vectors serve whichever model a search asks for.
        self._describing = Options(model=open_model(None, models).name, ignore=self._ignore)
        files = models.bundle.fingerprint(TOKENIZER_FILE, TABLE_FILE, WORDS_FILE, RARITY_FILE, WEIGHTS_FILE)
        origin = [_VECTOR_FORMAT, TEXT_VERSION, files, list(models.coverage.languages), unit, self._ignore]
        self.stamp = key_of([json.dumps(origin)]).hex()

    def describe(self, texts: Sequence[str]) -> Iterator[bytes | InputError]:
        return self._describe(texts, self._describing)

    def search(
        self,
        text: str,
        index: Index[Id],
        fetch: Callable[[Sequence[Id]], Mapping[Id, str]],
        *,
        scope: str | None,
        top_k: int,
        options: Options,
    ) -> list[tuple[Id, Verdict]]:
        """Judges the `top_k` nearest, and goes on as mining does until it has as many paraphrases."""
        options = options.model_copy(update={"ignore": tuple(dict.fromkeys(self._ignore + options.ignore))})
        asked = {"ignore": options.ignore, "language": options.language}
        (vector,) = self._describe([text], self._describing.model_copy(update=asked))
        if isinstance(vector, InputError):
            raise vector
        with stage("neighbours"):
            neighbours = index.nearest(vector, scope, walking.MOST_NEIGHBOURS)
        examiner = Task(self._unit, options).examiner(self._comparer)
        texts: dict[Id, Text] = {}
        verdicts: dict[Id, Verdict | None] = {}

        def present() -> Iterator[tuple[Id, float]]:
            """A text may have expired, or been deleted, since the index caught up."""
            step = max(top_k, _FETCHED_AT_ONCE)
            for start in range(0, len(neighbours), step):
                part = neighbours[start : start + step]
                texts.update({id_: Text(each) for id_, each in fetch([id_ for id_, _ in part]).items()})
                yield from (each for each in part if each[0] in texts)

        def judge(ids: Sequence[Id], *, explain: bool = False) -> None:
            pairs = [(Text(text), texts[id_]) for id_ in ids]
            verdicts.update(zip(ids, examiner.compare(pairs, explain=explain), strict=True))

        further = present()
        nearest = list(islice(further, top_k))
        judge([id_ for id_, _ in nearest])
        effort = walking.SENTENCES if self._unit == "sentence" else walking.STORED_ARTICLES
        walk, found = walking.Walk(chain(nearest, further), effort, top_k), 0
        for id_ in walk:
            if id_ not in verdicts:
                judge([id_])
            if verdict := verdicts[id_]:
                walk.reward(worth := worth_of(verdict.probability, options))
                if (found := found + (worth > 0 and verdict.is_paraphrase)) == top_k:
                    break
        best = _likeliest(verdicts)[:top_k]
        if options.explain:
            judge(best, explain=True)
        return [(id_, verdict) for id_ in best if (verdict := verdicts[id_])]

    def _describe(self, texts: Sequence[str], options: Options) -> Iterator[bytes | InputError]:
        for part in parts(list(map(Text, texts))):
            # A new examiner each time, since one keeps the articles that it has read.
            for each in Task(self._unit, options).examiner(self._comparer).describe(part):
                yield each if isinstance(each, InputError) else each.vector


def _likeliest(verdicts: Mapping[Id, Verdict | None]) -> list[Id]:
    probabilities = {id_: verdict.probability for id_, verdict in verdicts.items() if verdict}
    return sorted(probabilities, key=lambda id_: -probabilities[id_])
