"""The app in this process, with a pool that is never started."""

import logging

import pytest
from starlette.testclient import TestClient

from paraphrase.api.app import create_app
from paraphrase.logs import JsonFormatter
from paraphrase.settings import load_settings
from paraphrase.workers.pool import Pool
from support.servers import PAIR, SENTENCE, assert_problem


@pytest.fixture(scope="module")
def guarded():
    settings = load_settings(api_keys="other-key,first-key")
    return TestClient(create_app(settings, Pool(settings)))


@pytest.mark.parametrize(
    "header", [b"", b"Bearer", b"Bearer first", b"Bearer first-key2", b"Basic first-key", b"\xff"]
)
def test_a_wrong_key_is_refused(guarded, header):
    response = guarded.post(SENTENCE, json=PAIR, headers={b"Authorization": header})
    assert_problem(response, 401, "unauthorized")
    assert response.headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize("header", [b"Bearer first-key", b"bearer  first-key"])
def test_a_right_key_is_accepted(guarded, header):
    assert guarded.get("/metrics", headers={b"Authorization": header}).status_code == 200


def test_only_probes_and_pages_stay_open(guarded):
    expected = {"/health": 200, "/ready": 503, "/docs": 200, "/static/docs/swagger-ui.css": 200}
    expected |= {"/info": 401, "/metrics": 401, "/health/x": 401}
    assert {path: guarded.get(path).status_code for path in expected} == expected


def test_the_document_asks_for_the_key(guarded):
    paths = guarded.get("/openapi.json").json()["paths"]
    assert paths[SENTENCE]["post"]["security"] == [{"key": []}]
    assert "security" not in paths["/health"]["get"]


def test_a_fault_in_the_front_shows_neither_traceback_nor_text(guarded, monkeypatch, caplog):
    def fail(pool, job, lane):
        raise KeyError(job.call.body)

    monkeypatch.setattr(Pool, "submit", fail)
    response = guarded.post(SENTENCE, json=PAIR, headers={"Authorization": "Bearer first-key"})
    assert_problem(response, 500, "internal_error")
    (line,) = [JsonFormatter().format(record) for record in caplog.records if record.levelno == logging.ERROR]
    assert "KeyError" in line and response.headers["X-Request-ID"] in line
    assert "startup" not in line + response.text
