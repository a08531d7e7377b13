import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice

import httpx
import psutil
from benchmarks.failover import drill
from benchmarks.load import batch_body, invented_pairs
from benchmarks.processes import RedisServer, Service, clean_environment, wait_until

from support.servers import ARTICLE, BATCH, PAIR, SENTENCE, assert_problem, needs_nginx, needs_redis


def post(service, path, **arguments):
    return httpx.post(service.url + path, timeout=120, trust_env=False, **arguments)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def failure_of_serve(*arguments, **settings):
    command = [sys.executable, "-m", "paraphrase", "serve", *arguments]
    run = subprocess.run(
        command, env=clean_environment(**settings), capture_output=True, text=True, timeout=120
    )
    assert (run.returncode, run.stdout) == (1, "")
    (line,) = run.stderr.splitlines()
    return line


def test_a_port_in_use_stops_start_up():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"{port}: Address already in use" in failure_of_serve("--port", port)


def test_a_bad_setting_stops_start_up():
    assert "PARAPHRASE_WORKERS='many'" in failure_of_serve("--port", "0", workers="many")


def test_a_damaged_bundle_stops_start_up(tmp_path):
    (tmp_path / "manifest.json").write_text("{")
    assert str(tmp_path) in failure_of_serve("--port", "0", models=tmp_path, workers=2)


def test_from_loading_to_a_graceful_stop():
    with closing(Service(workers=1)) as service, ThreadPoolExecutor() as threads:
        wait_until(
            lambda: any("paraphrase.workers" in one.cmdline() for one in service.children()), "the worker"
        )
        (worker,) = service.children()
        worker.suspend()
        wait_until(lambda: service.get("/health")[0] == 200, "/health while the models load")
        assert_problem(httpx.get(f"{service.url}/ready", trust_env=False), 503, "not_ready")
        early = threads.submit(post, service, SENTENCE, json=PAIR)
        wait_until(lambda: service.metric("paraphrase_queue_depth") == 1, "the early request")
        worker.resume()
        assert early.result().status_code == 200
        assert not worker.net_connections("inet")

        worker.suspend()
        in_hand = [threads.submit(post, service, ARTICLE, json=PAIR) for _ in range(2)]
        wait_until(lambda: service.metric("paraphrase_queue_depth") == 1, "a running and a queued request")
        # As systemd does it.
        for pid in (service.process.pid, worker.pid):
            os.kill(pid, signal.SIGTERM)
        wait_until(lambda: service.get("/health")[0] == 0, "the port to close")
        worker.resume()
        assert [request.result().status_code for request in in_hand] == [200, 200]
        assert service.process.wait(60) == 0
        assert has_ended(worker)


def test_the_front_imports_no_model_code():
    code = "import sys, paraphrase.api.server, paraphrase.api.app; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {"numpy", "onnxruntime", "jieba", "paraphrase.detector"}.isdisjoint(modules)


@needs_redis
def test_a_request_makes_one_trip_to_redis_and_workers_die_with_the_front():
    with (
        RedisServer(password="hunter2") as redis,
        Service(workers=1, redis_url=f"{redis.url}?socket_timeout=60") as service,
    ):
        batch = batch_body(list(islice(invented_pairs(seed=2), 256)), model="wurae")
        articles = {"text_a": "It rained. The dam broke.", "text_b": "Rain fell. Then the dam gave way."}
        for path, body, sentences in ((BATCH, {"content": batch}, 512), (ARTICLE, {"json": articles}, 2)):
            trips, entries = redis.calls("mget"), redis.client.dbsize() + sentences
            assert post(service, path, **body).status_code == 200
            assert redis.calls("mget") == trips + 1
            wait_until(lambda entries=entries: redis.client.dbsize() >= entries, "the entries")
        info = service.get("/info")[1].decode()
        assert '"cache":"redis"' in info and "hunter2" not in info + service.log

        (worker,) = service.children()
        service.kill()
        wait_until(lambda: has_ended(worker), "the orphan to end")


@needs_redis
@needs_nginx
def test_two_replicas_lose_no_request(tmp_path):
    phases = drill(requests=12, store=f"sqlite:///{tmp_path}/store")
    assert [phase.lost for phase in phases] == [0] * 8, phases
