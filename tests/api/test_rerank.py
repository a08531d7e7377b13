import cohere
import pytest
from langchain_cohere import CohereRerank
from langchain_core.documents import Document

from support.servers import PAIR, assert_problem

QUERY, SAME = PAIR.values()
TEXTS = ["Heavy rain flooded the old town.", SAME, "The cat sleeps on the sofa."]


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def test_coheres_first_client(service, detector):
    documents = [TEXTS[0], {"text": SAME, "url": "x"}, TEXTS[2]]
    reply = cohere.Client("any-key", base_url=service.url).rerank(
        model="rerank-v3.5", query=QUERY, documents=documents, top_n=2, return_documents=True
    )
    first, second = reply.results
    assert (first.index, first.document.text) == (1, SAME)
    assert first.relevance_score == pytest.approx(detector.compare(QUERY, SAME).probability, abs=1e-4)
    assert second.relevance_score < 0.5


def test_coheres_second_client_is_told_what_was_not_read(service, detector):
    reply = cohere.ClientV2("any-key", base_url=service.url).rerank(
        model="wurae", query=QUERY, documents=[" ", SAME], max_tokens_per_doc=2
    )
    expected = detector.compare(QUERY, SAME, model="wurae").probability
    assert [(each.index, each.relevance_score) for each in reply.results] == [
        (1, pytest.approx(expected, abs=1e-4)),
        (0, 0),
    ]
    (warning,) = reply.meta.warnings
    assert warning.startswith("documents[0] has nothing to read")


def test_langchains_client(service):
    reranker = CohereRerank(base_url=service.url, model="rerank-v3.5", cohere_api_key="any-key", top_n=1)
    (best,) = reranker.compress_documents(list(map(Document, TEXTS)), QUERY)
    assert (best.page_content, best.metadata["relevance_score"] > 0.5) == (SAME, True)


def test_texts_get_a_bare_list_and_a_long_one_is_read_whole(client, detector):
    long = " ".join(f"On day {day} heavy rain flooded the old town by the river." for day in range(40))
    body = {"query": QUERY, "texts": [long, SAME], "truncate": True, "return_text": True, "top_n": None}
    first, second = client.post("/rerank", json=body | {"truncation_direction": "Right"}).json()
    assert (first["index"], first["text"], second["text"]) == (1, SAME, long)
    assert second["score"] == pytest.approx(detector.compare_articles(QUERY, long).probability, abs=1e-4)
    assert "warning" not in second


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ({"query": " ", "documents": TEXTS}, "blank_text", "query has nothing"),
        ({"query": QUERY}, "invalid_request", "documents is missing"),
        ({"query": QUERY, "documents": [{"title": SAME}]}, "invalid_request", "rank_fields"),
        ({"query": QUERY, "texts": ["a"] * 2001}, "invalid_request", "the limit is 2,000"),
    ],
)
def test_a_bad_request_names_its_cause(client, body, code, cause):
    assert cause in assert_problem(client.post("/v2/rerank", json=body), 422, code)
