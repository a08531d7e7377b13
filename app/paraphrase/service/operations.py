"""The operations that keep nothing. The front process gives each a route, and a worker runs it."""

from typing import TYPE_CHECKING

from paraphrase.errors import InputError
from paraphrase.results import Verdict
from paraphrase.service.bodies import TooManyObjects, parse_body
from paraphrase.service.calls import Answer, Call
from paraphrase.service.problems import problem_of
from paraphrase.service.schemas import (
    BatchReply,
    BatchRequest,
    DocumentText,
    MineRequest,
    PairRequest,
    RefusedPair,
)

if TYPE_CHECKING:
    from paraphrase.detector import Detector

# Reading stops here. The slack lets a batch of the wrong shape be told so, and not that it is too long.
MOST_OBJECTS_A_PAIR = 8


def compare_sentences(detector: "Detector", call: Call) -> Answer:
    request = parse_body(call.body, PairRequest)
    verdict = detector.compare(request.text_a, request.text_b, matrix=request.matrix, **request.options())
    return verdict, [verdict]


def compare_batch(detector: "Detector", call: Call) -> Answer:
    limit = detector.settings.max_batch_pairs
    try:
        request = parse_body(call.body, BatchRequest, most_objects=MOST_OBJECTS_A_PAIR * limit)
    except TooManyObjects:
        raise _too_many_pairs(f"over {limit:,}", limit) from None
    if len(request.pairs) > limit:
        raise _too_many_pairs(f"{len(request.pairs):,}", limit)
    pairs = [(pair.text_a, pair.text_b) for pair in request.pairs]
    outcomes = detector.compare_many(pairs, return_errors=True, **request.options())
    results = [
        RefusedPair(error=problem_of(outcome, call.advice)) if isinstance(outcome, InputError) else outcome
        for outcome in outcomes
    ]
    return BatchReply(results=results), [result for result in results if isinstance(result, Verdict)]


def compare_articles(detector: "Detector", call: Call) -> Answer:
    request = parse_body(call.body, PairRequest)
    verdict = detector.compare_articles(
        request.text_a, request.text_b, matrix=request.matrix, **request.options()
    )
    return verdict, [verdict]


def mine_texts(detector: "Detector", call: Call) -> Answer:
    request = parse_body(call.body, MineRequest)
    count = len(request.texts) + len(request.against or ())
    if count > (limit := detector.settings.max_mine_texts):
        raise InputError(
            "invalid_request",
            f"{'and against have' if request.against else 'has'} {count:,} items and the limit is {limit:,}. "
            "Send fewer, or use the `paraphrase mine` command, which has no limit.",
            "texts",
        )
    findings = detector.mine(
        request.texts, request.against, unit=request.unit, passages=request.passages, **request.options()
    )
    return findings, findings.pairs


def read_document(detector: "Detector", call: Call) -> Answer:
    # The front imports this module too, and needs no readers.
    from paraphrase.documents.reading import read_bytes

    document = read_bytes(call.body, **call.parameters)
    return DocumentText(text=document.text, warnings=document.warnings), []


def _too_many_pairs(count: str, limit: int) -> InputError:
    return InputError(
        "invalid_request", f"has {count} items and the limit is {limit:,}. Split the batch.", "pairs"
    )
