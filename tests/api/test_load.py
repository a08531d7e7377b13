"""A stopped worker stands for a busy one, so that nothing here depends on timing."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import islice

import pytest
from benchmarks.load import invented_pairs
from benchmarks.processes import wait_until

from support.servers import ARTICLE, BATCH, PAIR, SENTENCE, assert_problem


@contextmanager
def worker_held(service):
    (worker,) = service.children()
    worker.suspend()
    try:
        yield worker
    finally:
        if worker.is_running():
            worker.resume()


def send_unread(service, path, body):
    connection = socket.create_connection(("127.0.0.1", service.port))
    data = json.dumps(body).encode()
    connection.sendall(
        f"POST {path} HTTP/1.1\r\nHost: test\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data
    )
    return connection


def wait_for(service, gauge, lane, count):
    wait_until(
        lambda: service.metric(f"paraphrase_{gauge}", lane=lane) == count, f"{gauge} of {count} in {lane}"
    )


def long_articles(seed):
    english = list(islice(invented_pairs(seed), 0, 3600, 3))
    return {
        field: " ".join(f"{pair[side].capitalize()}." for pair in english) for side, field in enumerate(PAIR)
    }


@pytest.fixture
def threads():
    with ThreadPoolExecutor(8) as threads:
        yield threads


def test_a_full_queue_refuses_at_once_and_spares_the_other_lanes(service, client, threads):
    with worker_held(service):
        accepted = [threads.submit(client.post, ARTICLE, json=PAIR) for _ in range(4)]
        wait_for(service, "queue_depth", "short", 3)
        assert_problem(refused := client.post(ARTICLE, json=PAIR), 429, "overloaded")
        assert int(refused.headers["Retry-After"]) > 0
        assert client.get("/health").status_code == 200
        accepted.append(threads.submit(client.post, SENTENCE, json=PAIR))
        wait_for(service, "running", "pair", 1)
    assert [request.result().status_code for request in accepted] == [200] * 5


def test_queued_work_is_dropped_when_its_client_goes(service, client):
    before = service.metric("paraphrase_probability_count")
    with worker_held(service):
        with ExitStack() as connections:
            for _ in range(4):
                connections.enter_context(send_unread(service, SENTENCE, PAIR))
            wait_for(service, "queue_depth", "pair", 3)
        wait_for(service, "queue_depth", "pair", 0)
    wait_for(service, "running", "pair", 0)
    assert service.metric("paraphrase_probability_count") == before + 1


def test_short_requests_overtake_a_long_article_which_stops_when_its_client_goes(service, client):
    before = service.metric("paraphrase_probability_count", route=ARTICLE)
    with send_unread(service, ARTICLE, long_articles(seed=1)):
        wait_for(service, "running", "long", 1)
        assert client.post(SENTENCE, json=PAIR | {"text_a": "Nobody waits for long."}).status_code == 200
        assert client.post(BATCH, json={"pairs": [PAIR]}).status_code == 200
        assert service.metric("paraphrase_running", lane="long") == 1
    wait_for(service, "running", "long", 0)
    assert service.metric("paraphrase_probability_count", route=ARTICLE) == before
    assert client.post(BATCH, json={"pairs": [PAIR] * 200}).status_code == 200


def test_a_dead_worker_is_replaced_and_its_request_is_answered(service, client, threads):
    with worker_held(service) as worker:
        request = threads.submit(client.post, SENTENCE, json=PAIR)
        wait_for(service, "running", "pair", 1)
        worker.kill()
        assert request.result().status_code == 200
    assert service.metric("paraphrase_worker_restarts_total") == 1
    assert client.get("/ready").status_code == 200
