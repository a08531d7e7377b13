"""Turns an order's request bodies into reply bodies, inside a worker."""

import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from pydantic import BaseModel

from paraphrase import cancelling, timing
from paraphrase.crowding import crowded
from paraphrase.errors import InputError
from paraphrase.results import Verdict
from paraphrase.service.bodies import parse_body
from paraphrase.service.calls import Answer
from paraphrase.service.problems import Problem, internal_error, problem, problem_of
from paraphrase.service.schemas import PairRequest
from paraphrase.store.results import StoreError
from paraphrase.workers.messages import Job, Order, Reply, Report

if TYPE_CHECKING:
    from paraphrase.detector import Detector

log = logging.getLogger(__name__)


def answer_order(
    detector: "Detector", order: Order, is_cancelled: Callable[[], bool] | None = None
) -> Report:
    report = Report(order.lane)
    with timing.collect() as timings, cancelling.until(is_cancelled), crowded(order.is_crowded):
        gathered = _compare_together(detector, order.jobs) if len(order.jobs) > 1 else {}
        for index, job in enumerate(order.jobs):
            reply, verdicts = gathered.get(index) or _answer(detector, job)
            report.replies.append(_serialise(reply))
            report.probabilities += [(job.route, verdict.probability) for verdict in verdicts]
    report.stage_seconds = dict(timings.seconds)
    report.cache_hits, report.cache_misses = timings.cache_hits, timings.cache_misses
    return report


def _answer(detector: "Detector", job: Job) -> Answer:
    try:
        return job.operation(detector, job.call)
    except InputError as error:
        return problem_of(error, job.call.advice), []
    except StoreError as error:
        return problem(error.code, error.detail), []
    except Exception:
        log.exception("A request failed.", extra={"fields": {"request_id": job.request_id}})
        # Some CUDA errors spoil the whole process. Then this trial raises too, and the worker is replaced.
        detector.warm_up()
        return internal_error(), []


def _compare_together(detector: "Detector", jobs: list[Job]) -> dict[int, Answer]:
    """Score single pairs that have equal options as one batch.

    Whatever fails is left out, to be answered alone: it then gets the very refusal that it would have got
    without company, and cannot take the others down with it.
    """
    groups: dict[tuple[object, ...], dict[int, PairRequest]] = defaultdict(dict)
    for index, job in enumerate(jobs):
        with suppress(InputError):
            request = parse_body(job.call.body, PairRequest)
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
