"""The search of a standing collection: vectors to store, and the likeliest stored texts for a new one."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence

from paraphrase.compare.comparer import Comparer
from paraphrase.errors import InputError
from paraphrase.graders import open_model
from paraphrase.inference.context_encoder import WEIGHTS_FILE
from paraphrase.inference.word_vectors import RARITY_FILE, TABLE_FILE, TOKENIZER_FILE, WORDS_FILE
from paraphrase.mining.examiner import ModelExaminer
from paraphrase.mining.index import Id, Index
from paraphrase.mining.results import Unit
from paraphrase.mining.vectors import SKETCH_WIDTH, pack
from paraphrase.options import Options
from paraphrase.results import Verdict
from paraphrase.text import TEXT_VERSION


class Finder:
    def __init__(self, comparer: Comparer, unit: Unit, ignore: Sequence[str] = ()) -> None:
        self._comparer, self._unit = comparer, unit
        self._describer = ModelExaminer(comparer, unit, Options(model=open_model(None, comparer.models).name))
        files = comparer.models.bundle.fingerprint(
            TOKENIZER_FILE, TABLE_FILE, WORDS_FILE, RARITY_FILE, WEIGHTS_FILE
        )
        self.stamp = hashlib.sha256(json.dumps([0, TEXT_VERSION, files, unit, ignore]).encode()).hexdigest()[
            :32
        ]

    def describe(self, texts: Sequence[str]) -> Iterator[bytes | InputError]:
        for each in self._describer.describe(texts):
            if isinstance(each, InputError):
                yield each
            else:
                yield pack(each.language, each.vector[:SKETCH_WIDTH], each.vector[SKETCH_WIDTH:])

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
        (vector,) = self.describe([text])
        if isinstance(vector, InputError):
            raise vector
        ids = [id_ for id_, _ in index.nearest(vector, scope, top_k + 100)]
        texts = fetch(ids)
        ids = [id_ for id_ in ids if id_ in texts][:top_k]
        verdicts = ModelExaminer(self._comparer, self._unit, options).compare([(text, texts[i]) for i in ids])
        return sorted(zip(ids, verdicts, strict=True), key=lambda each: -each[1].probability)
