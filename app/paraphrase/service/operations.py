"""The routes that need the models. The front process publishes them, and a worker runs them.

A new route is a request schema, a function and an entry in `OPERATIONS`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from paraphrase.errors import InputError
from paraphrase.mining.results import Findings
from paraphrase.results import ArticleVerdict, Verdict
from paraphrase.service import examples
from paraphrase.service.problems import problem
from paraphrase.service.schemas import (
    BatchReply,
    BatchRequest,
    MineRequest,
    PairRequest,
    RefusedPair,
    Request,
)

if TYPE_CHECKING:
    from paraphrase.detector import Detector

# The reply, and the verdicts in it for the metrics.
Answer = tuple[BaseModel, Sequence[Verdict]]


@dataclass(frozen=True)
class Operation:
    """The docstring of `run` is the route's description."""

    path: str
    request: type[Request]
    reply: type[BaseModel]
    run: Callable[["Detector", Any], Answer]
    examples: examples.Examples


def compare_sentences(detector: "Detector", request: PairRequest) -> Answer:
    """Say whether two sentences mean the same. Each may have about 250 word pieces."""
    verdict = detector.compare(request.text_a, request.text_b, matrix=request.matrix, **request.options())
    return verdict, [verdict]


def compare_batch(detector: "Detector", request: BatchRequest) -> Answer:
    """Compare many pairs of sentences. A refused pair is `{"error": problem}`, and the others are scored."""
    if len(request.pairs) > (limit := detector.settings.max_batch_pairs):
        raise InputError(
            "invalid_request",
            f"pairs has {len(request.pairs):,} items and the limit is {limit:,}. Split the batch.",
        )
    pairs = [(pair.text_a, pair.text_b) for pair in request.pairs]
    outcomes = detector.compare_many(pairs, return_errors=True, **request.options())
    results = [
        RefusedPair(error=problem(outcome.code, outcome.detail))
        if isinstance(outcome, InputError)
        else outcome
        for outcome in outcomes
    ]
    return BatchReply(results=results), [result for result in results if isinstance(result, Verdict)]


def compare_articles(detector: "Detector", request: PairRequest) -> Answer:
    """Say whether one article is a copy, rewrite or translation of the other, and align their passages."""
    verdict = detector.compare_articles(
        request.text_a, request.text_b, matrix=request.matrix, **request.options()
    )
    return verdict, [verdict]


def mine_texts(detector: "Detector", request: MineRequest) -> Answer:
    """Find the paraphrases in a collection, or between two. A text that cannot be read is `skipped`."""
    count = len(request.texts) + len(request.against or ())
    if count > (limit := detector.settings.max_mine_texts):
        fields = "texts and against have" if request.against else "texts has"
        raise InputError(
            "invalid_request",
            f"{fields} {count:,} items and the limit is {limit:,}. "
            "Send fewer, or use the `paraphrase mine` command, which has no limit.",
        )
    findings = detector.mine(request.texts, request.against, unit=request.unit, **request.options())
    return findings, findings.pairs


SENTENCE = Operation("/paraphrase/sentence", PairRequest, Verdict, compare_sentences, examples.SENTENCE)
MINE = Operation("/paraphrase/mine", MineRequest, Findings, mine_texts, examples.MINE)

OPERATIONS = {
    operation.path: operation
    for operation in (
        SENTENCE,
        Operation("/paraphrase/sentence/batch", BatchRequest, BatchReply, compare_batch, examples.BATCH),
        Operation("/paraphrase/article", PairRequest, ArticleVerdict, compare_articles, examples.ARTICLE),
        MINE,
    )
}
