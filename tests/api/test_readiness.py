"""The real application on real worker processes, which are frozen, spoiled and kept busy."""

import asyncio
import json
import os
import signal
from pathlib import Path

import httpx
import pytest

from paraphrase.api.app import create_app
from paraphrase.api.relay import Relay, by_size
from paraphrase.service.calls import Call
from paraphrase.settings import load_settings
from paraphrase.workers import pool as pool_module
from paraphrase.workers.messages import Job
from paraphrase.workers.pool import Pool
from support import faults
from support.servers import SENTENCE, assert_problem
from support.stores import LAMP, LAMP_AGAIN, TINY_BUNDLE

PAIR = {"text_a": LAMP, "text_b": LAMP_AGAIN}
HURRIED = {"Prefer": "wait=0"}


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(faults.__file__).parents[1]), prepend=os.pathsep)
    monkeypatch.setattr(pool_module, "BEAT_SECONDS", 0.02)
    monkeypatch.setattr(pool_module, "BEATS_TO_REPLACE", 10**6)

    async def run(scenario, workers):
        pool = Pool(settings := load_settings(workers=workers, models=TINY_BUNDLE, device="cpu"))
        transport = httpx.ASGITransport(create_app(settings, pool))
        try:
            await pool.launch()
            async with (
                asyncio.timeout(300),
                httpx.AsyncClient(transport=transport, base_url="http://a") as client,
            ):
                await scenario(pool, client)
        finally:
            await pool.close()

    return lambda scenario, workers=1: asyncio.run(run(scenario, workers))


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


async def until_ready_gives(client, status):
    while (await client.get("/ready")).status_code != status:
        await asyncio.sleep(0.01)


def ask(pool, operation, lane, body=""):
    return pool.submit(Job(operation, Call(str(body).encode()), "id", SENTENCE), lane)


async def pid_in(pool, lane, once_exists=""):
    return json.loads((await ask(pool, faults.own_pid, lane, once_exists)).body)


def test_a_loading_or_frozen_replica_says_so_and_holds_only_those_who_would_wait(serve, monkeypatch):
    async def scenario(pool, client):
        def post(**headers):
            return asyncio.create_task(client.post(SENTENCE, json=PAIR, headers=headers))

        assert_problem(await post(**HURRIED), 503, "not_ready")
        assert_problem(await client.get("/info", headers=HURRIED), 503, "not_ready")
        patient = post()
        await pool.load()
        assert (await patient).status_code == 200

        pid = await pid_in(pool, "pair")
        with monkeypatch.context() as patch:
            patch.setattr(pool_module, "BEATS_TO_PASS_OVER", 10**6)
            os.kill(pid, signal.SIGSTOP)
            patient = post()
            await until(lambda: pool.workers[0].running)
            hurried = post(**HURRIED)
            await until(lambda: pool.queues["pair"])
        assert_problem(await hurried, 503, "not_ready")
        assert_problem(await client.get("/ready"), 503, "not_ready")
        assert (await client.get("/health")).status_code == 200

        os.kill(pid, signal.SIGCONT)
        assert (await patient).status_code == 200
        await until_ready_gives(client, 200)
        assert pool.restarts == 0

    serve(scenario)


def test_a_worker_whose_inference_is_spoiled_is_replaced_and_no_request_fails(serve):
    async def scenario(pool, client):
        await pool.load()
        # On Windows, a library that loads late hangs if standard input is the pipe that is being read.
        assert (await ask(pool, faults.read_standard_input, "short")).body == b'""'
        assert (await ask(pool, faults.fail, "short")).status == 500
        spoiled = json.loads((await ask(pool, faults.spoil_inference, "short")).body)
        assert pool.restarts == 0

        request = asyncio.create_task(client.post(SENTENCE, json=PAIR))
        await until(lambda: not pool.workers or request.done())
        assert_problem(await client.get("/ready"), 503, "not_ready")
        assert (await request).json()["is_paraphrase"]
        await until_ready_gives(client, 200)
        assert (pool.restarts, await pid_in(pool, "pair") != spoiled) == (1, True)

    serve(scenario)


def test_one_worker_takes_all_of_deep_and_a_frozen_one_is_passed_over_and_ended(serve, tmp_path, monkeypatch):
    async def scenario(pool, client):
        await pool.load()
        await until(lambda: all(worker.is_answering for worker in pool.workers))
        lanes = ("deep_pair", "deep_pair", "deep_short", "deep_long", "deep_long")
        slow = asyncio.gather(*(pid_in(pool, lane, once_exists=tmp_path / "go") for lane in lanes))
        await until(lambda: pool.queues["deep_long"])
        quick = await asyncio.gather(*(client.post(SENTENCE, json=PAIR) for _ in range(4)))
        assert ([each.status_code for each in quick], slow.done()) == ([200] * 4, False)
        (tmp_path / "go").touch()
        (deep_pid,) = set(await slow)

        (other,) = (worker for worker in pool.workers if worker.child.pid != deep_pid)
        os.kill(other.child.pid, signal.SIGSTOP)
        await until(lambda: not other.is_answering and pool.is_ready)
        assert await asyncio.gather(pid_in(pool, "pair"), pid_in(pool, "short")) == [deep_pid] * 2
        other.silent_beats = pool_module.BEATS_TO_REPLACE - 1
        await until(lambda: pool.restarts)

    serve(scenario, workers=2)


@pytest.mark.parametrize(
    ("default", "fields", "lane"),
    [
        (None, {}, "pair"),
        (None, {"model": "deep"}, "deep_pair"),
        (None, {"text_a": "long " * 100, "model": "deep"}, "deep_short"),
        (None, {"text_a": '{"model": "deep"}'}, "pair"),
        ("deep", {"model": None}, "deep_pair"),
        ("deep", {"model": "rerank-v3.5"}, "deep_pair"),
        ("deep", {"model": "hybrid"}, "pair"),
    ],
)
def test_a_request_for_deep_takes_a_lane_of_deep(default, fields, lane):
    choose = Relay(None, load_settings(default_model=default)).or_deep(by_size("pair", "short", 200))
    for layout in ({"indent": 1}, {"separators": (",", ":")}):
        assert choose(json.dumps(PAIR | fields, **layout).encode()) == lane
