import asyncio
import json
import os
import signal

import pytest

from paraphrase import parallel
from paraphrase.service.calls import Call
from paraphrase.service.operations import compare_sentences
from paraphrase.service.problems import Refusal
from paraphrase.settings import MEGABYTE, load_settings
from paraphrase.workers import pool as pool_module
from paraphrase.workers.answering import answer_order
from paraphrase.workers.child import Child
from paraphrase.workers.messages import Job, Order
from paraphrase.workers.pool import Pool
from paraphrase.workers.queues import Queue, Ticket
from support.servers import PAIR, SENTENCE


def job(body=None, **fields):
    return Job(compare_sentences, Call(body or json.dumps(PAIR | fields).encode()), "id", SENTENCE)


MIXED_JOBS = [
    job(),
    job(text_a="A dog barked at the postman.", min_grade="precise"),
    job(text_b="Rain is expected on Monday in the whole of the north of the country."),
    job(text_a=" "),
    job(b"{"),
    job(text_a="如何学好英语？", min_grade="precise"),
]


@pytest.mark.parametrize(
    ("cores", "megabytes", "given", "device", "expected"),
    [
        (2, 24_000, None, "cpu", 2),
        (64, 256_000, None, "cpu", 8),
        (16, 1_700, None, "cpu", 3),
        (4, 400, None, "cpu", 1),
        (16, 64_000, None, "cuda", 4),
        (2, 64_000, None, "cuda", 2),
        (16, 4_000, None, "cuda", 2),
        (2, 400, 5, "cuda", 5),
    ],
)
def test_workers_fit_the_container(monkeypatch, cores, megabytes, given, device, expected):
    monkeypatch.setattr(parallel, "available_cpus", lambda: cores)
    monkeypatch.setattr(parallel, "available_memory", lambda: megabytes * MEGABYTE)
    settings = load_settings(workers=given, parser="builtin")
    assert parallel.count_workers(settings, device, pool_module.MAX_DEFAULT_WORKERS) == expected


def test_a_queue_is_bounded_in_bytes_too():
    queue, ticket = Queue(max_jobs=10, max_bytes=150), Ticket(job(bytes(100)), "long", None)
    queue.add(ticket)
    assert not queue.has_room(ticket.job)
    queue.discard(ticket)
    assert queue.has_room(ticket.job)


def test_gathered_pairs_with_equal_options_share_a_batch(detector, monkeypatch):
    sizes = []
    compare_many = detector.compare_many

    def counting(pairs, **options):
        if options.get("return_errors"):
            sizes.append(len(pairs))
        return compare_many(pairs, **options)

    monkeypatch.setattr(detector, "compare_many", counting)
    report = answer_order(detector, Order("pair", MIXED_JOBS))
    assert [reply.status for reply in report.replies] == [200, 200, 200, 422, 400, 200]
    assert sizes == [3, 2]


def test_a_fault_in_one_gathered_pair_fails_only_that_pair(detector, monkeypatch):
    def failing_on_dogs(method):
        return lambda *texts, **options: 1 / 0 if "dog" in str(texts) else method(*texts, **options)

    for name in ("compare", "compare_many"):
        monkeypatch.setattr(detector, name, failing_on_dogs(getattr(detector, name)))
    report = answer_order(detector, Order("pair", MIXED_JOBS))
    assert [reply.status for reply in report.replies] == [200, 500, 200, 422, 400, 200]


def with_pool(scenario, **options):
    async def run():
        pool = Pool(load_settings(workers=1), **options)
        try:
            await pool.launch()
            async with asyncio.timeout(180):
                return await scenario(pool)
        finally:
            await pool.close()

    return asyncio.run(run())


def test_a_gathering_pool_sends_waiting_pairs_together_and_answers_each_as_if_alone(detector):
    reports = []

    async def scenario(pool):
        pool.on_report = reports.append
        replies = [pool.submit(one, "pair") for one in MIXED_JOBS]
        await pool.load()
        return await asyncio.gather(*replies)

    replies = with_pool(scenario, gather=True)
    assert [len(report.replies) for report in reports] == [len(MIXED_JOBS)]
    for one, reply in zip(MIXED_JOBS, replies, strict=True):
        (alone,) = answer_order(detector, Order("pair", [one])).replies
        if alone.status == 200:
            assert json.loads(reply.body)["probability"] == pytest.approx(
                json.loads(alone.body)["probability"], abs=1e-4
            )
        else:
            assert reply == alone


def test_an_order_is_told_when_others_have_the_cores(monkeypatch):
    orders, send = [], Child.send

    def record(child, message):
        if isinstance(message, Order):
            orders.append(message)
        send(child, message)

    monkeypatch.setattr(Child, "send", record)
    monkeypatch.setattr(pool_module, "available_cpus", lambda: 1)

    async def scenario(pool):
        await pool.load()
        await asyncio.gather(*(pool.submit(MIXED_JOBS[0], lane) for lane in ("short", "pair")))
        await pool.submit(MIXED_JOBS[0], "pair")

    with_pool(scenario)
    assert [order.is_crowded for order in orders] == [False, True, False]


def test_a_job_that_hangs_two_workers_fails_and_a_lost_bundle_refuses_the_rest(monkeypatch, tmp_path):
    monkeypatch.setitem(pool_module.STUCK_SECONDS, "pair", 0.05)

    async def scenario(pool):
        send = pool_module.Child.send

        def hang_and_send(child, message):
            if isinstance(message, Order):
                os.kill(child.pid, signal.SIGSTOP)
                if pool.restarts:
                    pool._settings = load_settings(models=tmp_path)
            send(child, message)

        monkeypatch.setattr(pool_module.Child, "send", hang_and_send)
        await pool.load()
        hanging, waiting = pool.submit(job(), "pair"), pool.submit(job(), "pair")
        assert (await hanging).status == 500
        with pytest.raises(Refusal, match="No worker"):
            await waiting
        assert (pool.restarts, pool.is_ready) == (2, False)

    with_pool(scenario)
