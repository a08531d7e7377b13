import json
import socket

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.servers import ARTICLE, BATCH, PAIR, SENTENCE, assert_problem

LIMIT = 8 * 1024 * 1024

MALFORMED = {
    "empty": b"",
    "line 1, column 12": b'{"text_a": ',
    "not UTF-8": '{"text_a": "привет", "text_b": "x"}'.encode("cp1251"),
    "UTF-16": json.dumps(PAIR).encode("utf-16-le"),
    "NaN": b'{"text_a": "a", "text_b": "b", "threshold": NaN}',
    "digits": b'{"threshold": ' + b"1" * 100_000 + b"}",
    "nested": b"[" * 1_000_000,
}


@pytest.mark.parametrize("cause", MALFORMED)
def test_a_malformed_body_is_explained(client, cause):
    assert cause in assert_problem(client.post(SENTENCE, content=MALFORMED[cause]), 400, "malformed_body")


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        (SENTENCE, ["a", "b"], "The body should be a JSON object"),
        (SENTENCE, {"text_a": "a"}, "text_b is missing"),
        (SENTENCE, PAIR | {"text_a": 5}, "text_a should be a valid string"),
        (SENTENCE, PAIR | {"text_a": "lone \udc00"}, "text_a"),
        (SENTENCE, PAIR | {"\udc00": 1}, "surrogate"),
        (SENTENCE, PAIR | {"treshold": 0.7}, "did you mean threshold?"),
        (SENTENCE, PAIR | {"threshold": 1.5}, "threshold should be less than or equal to 1"),
        (SENTENCE, PAIR | {"explain": "yes"}, "explain should be a valid boolean"),
        (SENTENCE, PAIR | {"model": "x" * 100_000}, "wurae or hybrid"),
        (SENTENCE, PAIR | {"x" * 100_000: 1}, "is not a known field"),
        (SENTENCE, PAIR | {f"field{number}": 0 for number in range(100_000)}, "field0 is not a known field"),
        (BATCH, {"pairs": []}, "pairs should have at least 1 item"),
        (BATCH, {"pairs": [PAIR] * 257}, "the limit is 256"),
        (BATCH, {"pairs": [PAIR, {"text_a": "a"}]}, "pairs[1].text_b is missing"),
        (BATCH, {"pairs": [{"a": "x", "b": "y"}]}, "pairs[0].a is not a known field; did you mean text_a?"),
        (BATCH, {"pairs": [{"text_a": "x", "B": "y"}]}, "did you mean text_b?"),
        (BATCH, {"pairs": [{"text_a": {}, "text_b": {}}] * 256}, "pairs[0].text_a should be a valid string"),
        (BATCH, {"pairs": [0] * 1_000_000}, "pairs[0] should be a JSON object"),
    ],
)
def test_an_invalid_request_names_the_field(client, path, body, cause):
    assert cause in assert_problem(client.post(path, content=json.dumps(body)), 422, "invalid_request")


@pytest.mark.parametrize(
    ("path", "text", "code"),
    [
        (SENTENCE, "", "blank_text"),
        (ARTICLE, " \n\u00a0", "blank_text"),
        (SENTENCE, "สวัสดีครับ ยินดีต้อนรับ", "unsupported_language"),
        (SENTENCE, "a" * 1_000_000, "text_too_long"),
        (SENTENCE, "a" + "\u0301\u0316" * 500_000, "text_too_long"),
        (ARTICLE, "A word. " * 25_001, "text_too_long"),
    ],
    ids=["empty", "spaces", "Thai", "a megabyte word", "combining marks", "a long article"],
)
def test_bad_text_is_refused(client, path, text, code):
    assert "text_b" in assert_problem(client.post(path, json=PAIR | {"text_b": text}), 422, code)


def test_a_huge_batch_is_refused_before_the_rest_of_it_is_read(client):
    unfinished = json.dumps({"pairs": [{"text_a": "a", "text_b": "b"}] * 200_000})[:-9]
    assert "the limit is 256" in assert_problem(
        client.post(BATCH, content=unfinished), 422, "invalid_request"
    )


def test_a_problem_has_the_field_the_reason_and_advice_for_http(client):
    pair = PAIR | {"text_b": "so many words " * 400}
    alone = client.post(SENTENCE, json=pair).json()
    assert (alone["field"], alone["reason"]) == ("text_b", "sentence_too_long")
    assert alone["detail"].endswith("POST /paraphrase/article.")
    assert client.post(BATCH, json={"pairs": [pair]}).json()["results"] == [{"error": alone}]
    missing = client.post(BATCH, json={"pairs": [PAIR, {"text_a": "a"}]}).json()
    assert (missing["field"], "reason" in missing) == ("pairs[1].text_b", False)


def test_a_body_of_exactly_the_limit_is_read(client):
    body = json.dumps(PAIR).encode().ljust(LIMIT)
    assert client.post(SENTENCE, content=body).status_code == 200
    assert_problem(client.post(SENTENCE, content=body + b" "), 413, "body_too_large")


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: %d\r\n\r\n" % (LIMIT + 1),
        b"Transfer-Encoding: chunked\r\n\r\nfffffff\r\n" + bytes(LIMIT + 1),
    ],
    ids=["declared", "chunked"],
)
def test_a_large_body_is_refused_before_its_end(service, rest):
    with socket.create_connection(("127.0.0.1", service.port), timeout=60) as connection:
        connection.sendall(b"POST /paraphrase/article HTTP/1.1\r\nHost: test\r\n" + rest)
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_unknown_routes_and_methods_are_problems_too(client):
    assert_problem(client.get("/paraphrase"), 404, "not_found")
    assert_problem(client.get("/static/docs/absent.js"), 404, "not_found")
    assert_problem(response := client.get(SENTENCE), 405, "method_not_allowed")
    assert response.headers["Allow"] == "POST"


FRAGMENTS = st.sampled_from(
    ["The cat ", "не ", "你好", "3.5", ". ", "\r\n", "\u0301", "\u200d", "🙂", "ß", "İ", "ﷺ"]
)
TEXTS = st.lists(FRAGMENTS | st.text(st.characters(), max_size=6), max_size=12).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(path=st.sampled_from([SENTENCE, ARTICLE]), a=TEXTS, b=TEXTS)
def test_any_unicode_gets_a_verdict_or_a_refusal(client, path, a, b):
    response = client.post(path, content=json.dumps({"text_a": a, "text_b": b, "explain": True}))
    assert response.status_code in (200, 422)
    if response.status_code == 200:
        assert 0 <= response.json()["probability"] <= 1
