"""The scoring itself, which is the same wherever it runs."""

import json
from collections.abc import Sequence
from typing import Any

from paraphrase.detector import Detector
from paraphrase.errors import InputError, SetupError
from paraphrase.results import Verdict
from paraphrase.scoring.job import Job, Pair, Scored, describe_release


class Scorer:
    def __init__(self, job: Job, **settings: Any) -> None:
        self.job = job
        self._detector = Detector(**job.settings, **settings)
        if (release := describe_release(self._detector.settings)) != job.release:
            raise SetupError(f"A worker has {release}, and the command has {job.release}. Install the same.")
        # A wrong option must stop the run, not become every row's error.
        self._detector.compare_many([], **job.options)

    def score(self, chunk: Sequence[Pair]) -> list[Scored]:
        texts = [(pair.text_a, pair.text_b) for pair in chunk]
        results: Sequence[Verdict | InputError]
        if self.job.unit == "article":
            results = [self._compare_articles(*pair) for pair in texts]
        else:
            results = self._detector.compare_many(texts, return_errors=True, **self.job.options)
        return [
            Scored(pair.position, pair.digest, json.dumps(_fields(result), separators=(",", ":")))
            for pair, result in zip(chunk, results, strict=True)
        ]

    def close(self) -> None:
        self._detector.close()

    def _compare_articles(self, text_a: str, text_b: str) -> Verdict | InputError:
        try:
            return self._detector.compare_articles(text_a, text_b, **self.job.options)
        except InputError as error:
            return error


def _fields(result: Verdict | InputError) -> dict[str, Any]:
    if isinstance(result, InputError):
        return {"error": f"{result.code}: {result.worded(sentence_too_long='Add --unit article.')}"}
    return result.model_dump(mode="json")
