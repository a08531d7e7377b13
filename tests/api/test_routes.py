import json
import re

import pytest
from benchmarks.fuzz import fuzz
from benchmarks.processes import wait_until

from support.servers import ARTICLE, BATCH, PAIR, SENTENCE


def test_info_describes_the_service(client, detector):
    info = client.get("/info").json()
    for fact in ("models", "default_model", "languages", "terms"):
        assert info[fact] == detector.info()[fact]
    assert (info["cache"], info["workers"], info["parser"]) == ("memory", 1, "builtin")
    assert {"max_body_bytes": 8 << 20, "max_queue": 3, "max_batch_pairs": 256}.items() <= info[
        "limits"
    ].items()


def test_every_model_answers_as_it_does_in_python(client, detector):
    for model in client.get("/info").json()["models"]:
        options = {"model": model, "min_grade": "precise", "threshold": 1, "explain": True, "language": "en"}
        verdict = client.post(SENTENCE, json=PAIR | options).json()
        expected = detector.compare(*PAIR.values(), **options).model_dump(mode="json")
        assert verdict["probability"] == pytest.approx(expected["probability"], abs=1e-4)
        assert (verdict["model"], verdict["is_paraphrase"]) == (model, False)
        assert verdict["evidence"]["differences"] == expected["evidence"]["differences"]


def test_evidence_is_absent_unless_asked_for(client):
    fields = ["probability", "is_paraphrase", "grade", "grades", "language", "model", "warnings"]
    assert list(client.post(SENTENCE, json=PAIR).json()) == fields


def test_a_batch_scores_the_pairs_that_it_does_not_refuse(client):
    refused = {
        "blank_text": " \u200b",
        "text_too_long": "so many words " * 400,
        "unsupported_language": "مرحبا بالعالم الجميل",
        "invalid_request": "half \ud83d of an emoji",
    }
    pairs = [PAIR, *(PAIR | {"text_b": text} for text in refused.values()), PAIR]
    first, *errors, last = client.post(BATCH, content=json.dumps({"pairs": pairs})).json()["results"]
    assert [(one["error"]["code"], one["error"]["status"]) for one in errors] == [
        (code, 422) for code in refused
    ]
    alone = client.post(SENTENCE, json=PAIR).json()["probability"]
    assert [first["probability"], last["probability"]] == pytest.approx([alone, alone], abs=1e-4)


def test_articles_take_a_list_of_templates(client):
    header = "Describe your weekend in one sentence."
    texts = {"text_a": f"{header}\nWe went fishing.", "text_b": f"{header}\nMy sister got married."}
    verdict = client.post(ARTICLE, json=texts | {"ignore": [header]}).json()
    assert verdict["left_out"]["a"] == [{"start": 0, "end": len(header), "text": header, "kind": "template"}]
    for route, ignore in ((ARTICLE, header), (SENTENCE, [header])):
        refusal = client.post(route, json=texts | {"ignore": ignore})
        assert refusal.status_code == 422 and "ignore" in refusal.json()["detail"]


def test_article_spans_point_into_the_text_as_sent(client):
    sentences = [
        "Heavy rain flooded the old town on Monday.",
        "About 200 people 🙂 had to leave their homes.",
    ]
    texts = {"a": "\ufeff" + "\r\n\r\n".join(sentences), "b": " ".join(sentences)}
    verdict = client.post(ARTICLE, json={"text_a": texts["a"], "text_b": texts["b"]}).json()
    assert verdict["is_paraphrase"] and verdict["alignments"]
    for alignment in verdict["alignments"]:
        for side, text in texts.items():
            assert text[alignment[side]["start"] : alignment[side]["end"]] == alignment[side]["text"]


@pytest.mark.parametrize("content_type", [None, "application/x-www-form-urlencoded", "text/plain"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_json_is_read_however_it_is_labelled(client, content_type, encoding):
    pair = {"text_a": "Метро открылось.", "text_b": "Открылось метро & 100% станций."}
    headers = {"Content-Type": content_type} if content_type else {}
    response = client.post(
        SENTENCE, content=json.dumps(pair, ensure_ascii=False).encode(encoding), headers=headers
    )
    assert response.json() == client.post(SENTENCE, json=pair).json()
    assert response.json()["language"] == "ru"


def test_the_documented_examples_work(client):
    paths = client.get("/openapi.json").json()["paths"]
    for path in (SENTENCE, BATCH, ARTICLE, "/paraphrase/mine"):
        operation = paths[path]["post"]
        assert list(operation["responses"]["422"]["content"]) == ["application/problem+json"]
        examples = operation["requestBody"]["content"]["application/json"]["examples"].values()
        assert {client.post(path, json=example["value"]).status_code for example in examples} == {200}


def test_the_docs_page_loads_only_from_the_service(client):
    page = client.get("/docs").text
    assert "://" not in page
    assert {client.get(address).status_code for address in re.findall('(?:src|href)="(.+?)"', page)} == {200}


def test_probes_answer_head(client):
    assert (client.head("/health").status_code, client.head("/ready").status_code) == (200, 200)


def test_metrics_count_requests_stages_and_probabilities(client, service):
    def read():
        return [
            service.metric("paraphrase_requests_total", route=BATCH, status="200"),
            service.metric("paraphrase_probability_count", route=BATCH),
            service.metric("paraphrase_stage_seconds_total"),
            service.metric("paraphrase_cache_hits_total"),
        ]

    before = read()
    for other in ("Metrics are counted.", "Nothing is counted."):
        client.post(BATCH, json={"pairs": [{"text_a": "We count metrics.", "text_b": other}, PAIR]})
    requests, verdicts, seconds, hits = (now - then for now, then in zip(read(), before, strict=True))
    assert (requests, verdicts) == (2, 4)
    assert seconds > 0 and hits > 0
    assert service.metric("paraphrase_info", device=client.get("/info").json()["device"]) == 1


def test_logs_are_json_with_the_request_id_and_without_the_text(client, service):
    secret = "Zanzibarquux"
    client.post(SENTENCE, json={"text_a": secret, "text_b": f"{secret} " * 900})
    client.post(SENTENCE, json=PAIR | {secret: secret})
    client.get(f"/{secret}?q={secret}")
    unfit = client.post(SENTENCE, json=PAIR, headers={"X-Request-ID": f"{secret} said"})
    response = client.post(
        SENTENCE, json={"text_a": secret, "text_b": secret}, headers={"X-Request-ID": "own-7"}
    )
    assert response.headers["X-Request-ID"] == "own-7"
    wait_until(lambda: "own-7" in service.log, "the log line")
    lines = {line.get("request_id"): line for line in map(json.loads, service.log.splitlines())}
    assert (lines["own-7"]["route"], lines["own-7"]["status"]) == (SENTENCE, 200)
    assert unfit.headers["X-Request-ID"] in lines
    assert secret.lower() not in (service.log + client.get("/metrics").text).lower()


def test_schemathesis_finds_nothing(service):
    run = fuzz(service, examples=10, seed=0)
    assert run.returncode == 0, run.stdout
