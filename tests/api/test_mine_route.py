from support.collections import HEADLINES
from support.servers import assert_problem

MINE = "/paraphrase/mine"


def test_the_reply_is_the_detectors(client, detector):
    reply = client.post(MINE, json={"texts": HEADLINES, "model": "wurae"}).json()
    assert len(reply["pairs"]) == 3
    assert reply == detector.mine(HEADLINES, model="wurae").model_dump(mode="json")


def test_the_limit_counts_both_lists(client):
    response = client.post(MINE, json={"texts": ["a"] * 1000, "against": ["b"] * 1001})
    assert "2,000" in assert_problem(response, 422, "invalid_request")


def test_an_unknown_unit(client):
    assert "unit" in assert_problem(
        client.post(MINE, json={"texts": ["a"], "unit": "x"}), 422, "invalid_request"
    )
