import json
from urllib.parse import quote

import pytest
from starlette.testclient import TestClient

from paraphrase.api.app import create_app
from paraphrase.service.problems import Refusal
from paraphrase.settings import load_settings
from paraphrase.workers.pool import Pool
from support.servers import PAIR, SENTENCE, assert_problem

TICKETS = [
    {"id": "T-1", "text": "The firm was sold last year.", "data": {"status": "open"}},
    {"id": "mail/7?é #1%", "text": "The invoice shows the wrong address."},
]


def test_from_making_a_collection_to_deleting_it(client, service):
    path = "/collections/" + quote("Zanzibarquux 票")
    assert_problem(client.post(f"{path}/texts", json={"texts": TICKETS}), 404, "not_found")
    made = {"name": "Zanzibarquux 票", "unit": "sentence", "ignore": [], "size": 0}
    assert client.put(path).json() == made
    added = client.post(f"{path}/texts", json={"texts": [*TICKETS, {"id": "T-3", "text": " "}]}).json()
    assert (added["stored"], [(one["id"], one["code"]) for one in added["skipped"]]) == (
        2,
        [("T-3", "blank_text")],
    )
    assert client.put(path, json={"unit": "sentence"}).json() == client.get(path).json() == made | {"size": 2}
    assert_problem(client.put(path, json={"unit": "article"}), 409, "collection_exists")
    assert made | {"size": 2} in client.get("/collections").json()["collections"]

    response = client.post(f"{path}/search", json={"text": "Last year the company was sold."})
    first, second = response.json()["results"]
    assert TICKETS[0].items() <= first.items()
    assert response.headers["Cache-Control"] == "no-store"

    page = client.get(f"{path}/texts", params={"limit": 1}).json()
    rest = client.get(f"{path}/texts", params={"after": page["next"]}).json()
    assert ([one["id"] for one in page["texts"] + rest["texts"]], rest["next"]) == (
        [one["id"] for one in TICKETS],
        None,
    )
    assert client.post(f"{path}/texts", json={"texts": page["texts"]}).json()["replaced"] == 1

    text = f"{path}/texts/{quote(TICKETS[1]['id'], safe='')}"
    assert client.get(text).json() == rest["texts"][0]
    assert client.delete(text).json() == {"deleted": TICKETS[1]["id"]}
    for method in ("GET", "DELETE"):
        assert_problem(client.request(method, text), 404, "not_found")
    assert client.delete(path).status_code == 200
    assert_problem(client.get(path), 404, "not_found")

    assert service.metric("paraphrase_requests_total", route="/collections/{name}/search", status="200")
    for secret in ("Zanzibarquux", "mail/7", "invoice"):
        assert secret not in service.log + client.get("/metrics").text
    assert (first["is_paraphrase"], second["is_paraphrase"]) == (True, False)


@pytest.mark.parametrize(
    ("path", "body", "code", "cause"),
    [
        ("texts", {"texts": TICKETS * 129}, "invalid_request", "texts should have at most 256"),
        (
            "texts",
            {"texts": [{"id": 7, "text": "a"}]},
            "invalid_request",
            "texts[0].id should be a valid string",
        ),
        ("texts", {"texts": [TICKETS[0] | {"scop": "a"}]}, "invalid_request", "did you mean scope?"),
        ("texts", {"texts": [TICKETS[0] | {"expires_in": 0}]}, "invalid_request", "greater than 0"),
        ("search", {"text": "a", "top_k": 101}, "invalid_request", "top_k should be"),
        ("search", {"text": "a", "scope": "\ud83d"}, "invalid_request", "scope should be"),
        ("search", {"text": " "}, "blank_text", "text has nothing"),
        ("search", {"text": "so many words " * 4000}, "text_too_long", "whose unit is article"),
    ],
)
def test_a_bad_body_names_its_cause(client, path, body, code, cause):
    client.put("/collections/refusing")
    response = client.post(f"/collections/refusing/{path}", content=json.dumps(body))
    assert cause in assert_problem(response, 422, code)


def test_bad_names_parameters_and_methods(client):
    assert "name should be" in assert_problem(client.put("/collections/a%00b"), 422, "invalid_request")
    assert "limit should be" in assert_problem(
        client.get("/collections/a/texts?limit=0"), 422, "invalid_request"
    )
    assert client.post("/collections/a").headers["Allow"] == "DELETE, GET, PUT"


def test_a_broken_store_spares_the_pair_routes(client, store_file):
    client.put("/collections/kept")
    whole = store_file.read_bytes()
    store_file.write_bytes(b"damaged " * 100)
    try:
        assert "not a database" in assert_problem(
            refused := client.get("/collections/kept"), 503, "store_unavailable"
        )
        assert refused.headers["Retry-After"]
        assert (client.post(SENTENCE, json=PAIR).status_code, client.get("/ready").status_code) == (200, 200)
    finally:
        store_file.write_bytes(whole)
    assert client.get("/collections/kept").status_code == 200


def statuses(headers, **settings):
    """Of every route of collections, in an app whose pool answers 429 to all that reaches it."""

    def refuse(job, lane):
        raise Refusal("overloaded", "It got through.")

    pool = Pool(chosen := load_settings(**settings))
    pool.submit = refuse
    client = TestClient(create_app(chosen, pool), base_url="http://localhost:8000")
    routes = [("GET", ""), ("POST", "/a/search"), ("POST", "/a/texts"), ("GET", "/a/texts"), ("PUT", "/a")]
    routes += [(method, path) for method in ("GET", "DELETE") for path in ("/a", "/a/texts/b")]
    return {
        client.request(method, f"/collections{path}", headers=headers).status_code for method, path in routes
    }


@pytest.mark.parametrize(
    ("headers", "is_let_in"),
    [
        ({}, True),
        ({"Host": "[::1]:8000"}, True),
        ({"Host": "Tickets.Example:443"}, True),
        ({"Origin": "http://localhost:8000"}, True),
        ({"Origin": "https://tickets.example", "Sec-Fetch-Site": "same-origin"}, True),
        ({"Origin": "https://other.example"}, False),
        ({"Origin": "http://localhost:3000"}, False),
        ({"Origin": "null"}, False),
        ({"Sec-Fetch-Site": "cross-site"}, False),
        ({"Sec-Fetch-Site": "same-site"}, False),
        ({"Host": "rebound.example:8000", "Origin": "http://rebound.example:8000"}, False),
        ({"Host": "127.0.0.1.rebound.example"}, False),
    ],
)
def test_without_keys_no_other_page_reaches_a_collection(headers, is_let_in):
    assert statuses(headers, allowed_hosts="tickets.example") == {429 if is_let_in else 403}


def test_keys_guard_collections_under_any_host_name():
    assert statuses({}, api_keys="secret") == {401}
    assert statuses({"Host": "any.example", "Authorization": "Bearer secret"}, api_keys="secret") == {429}
