"""Turns an order's request bodies into reply bodies, inside a worker."""

import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from pydantic import BaseModel

from paraphrase import timing
from paraphrase.api.bodies import parse_body
from paraphrase.api.operations import OPERATIONS, Answer
from paraphrase.api.problems import Problem, internal_error, problem
from paraphrase.api.schemas import PairRequest
from paraphrase.errors import InputError
from paraphrase.results import Verdict
from paraphrase.workers.messages import Job, Order, Reply, Report

if TYPE_CHECKING:
    from paraphrase.detector import Detector

log = logging.getLogger(__name__)


class Abandoned(BaseException):
    """Raised at a checkpoint to unwind an order whose client has gone."""


def answer_order(detector: "Detector", order: Order, checkpoint: Callable[[], None] | None = None) -> Report:
    report = Report(order.lane)
    with timing.collect(checkpoint) as timings, suppress(Abandoned):
        gathered = _compare_together(detector, order.jobs) if len(order.jobs) > 1 else {}
        for index, job in enumerate(order.jobs):
            reply, verdicts = gathered.get(index) or _answer(detector, job)
            report.replies.append(_serialise(reply))
            report.probabilities += [(job.path, verdict.probability) for verdict in verdicts]
    report.stage_seconds = dict(timings.seconds)
    report.cache_hits, report.cache_misses = timings.cache_hits, timings.cache_misses
    return report


def _answer(detector: "Detector", job: Job) -> Answer:
    operation = OPERATIONS[job.path]
    try:
        return operation.run(detector, parse_body(job.body, operation.request))
    except InputError as error:
        return problem(error.code, error.detail), []
    except Exception:
        log.exception("A request failed.", extra={"fields": {"request_id": job.request_id}})
        return internal_error(), []


def _compare_together(detector: "Detector", jobs: list[Job]) -> dict[int, Answer]:
    """Score single pairs that have equal options as one batch.

    Whatever fails is left out, to be answered alone: it then gets the very refusal that it would have got
    without company, and cannot take the others down with it.
    """
    groups: dict[tuple[object, ...], dict[int, PairRequest]] = defaultdict(dict)
    for index, job in enumerate(jobs):
        with suppress(InputError):
            request = parse_body(job.body, PairRequest)
            if not request.matrix:
                groups[tuple(request.options().values())][index] = request
    answers: dict[int, Answer] = {}
    for group in groups.values():
        pairs = [(request.text_a, request.text_b) for request in group.values()]
        options = next(iter(group.values())).options()
        try:
            outcomes = detector.compare_many(pairs, return_errors=True, **options)
        except InputError:
            continue
        except Exception:
            log.exception("A gathered batch failed; answering its pairs one by one.")
            continue
        for index, outcome in zip(group, outcomes, strict=True):
            if isinstance(outcome, Verdict):
                answers[index] = outcome, [outcome]
    return answers


def _serialise(reply: BaseModel) -> Reply:
    return Reply(reply.status if isinstance(reply, Problem) else 200, reply.model_dump_json().encode())
