"""The second promise: a bundle and vote sheets that 651c6ea wrote still open, and still work."""

import json
from itertools import product
from pathlib import Path

import httpx
import pytest
from benchmarks.processes import Service

from paraphrase import Detector
from paraphrase.inference.bundle import Bundle
from paraphrase_training.cli import main as train
from paraphrase_training.encoder_graphs import load_encoder
from paraphrase_training.restoring import load_networks
from support.tables import save_csv
from support.tiny_corpora import OBJECTS, SUBJECTS

HERE = Path(__file__).parent
BUNDLE = HERE / "bundle"
# Other processors round 8-bit products differently.
TOLERANCE = 0.02
# For people: programs are told to branch on `code`.
REWORDABLE = ("detail", "message")
# Of things that the release passed over in silence, such as "lost the piano" against "found the piano".
LATER_WARNINGS = ("conflict",)


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def assert_kept(was, now, place):
    """A reply may gain fields."""
    if isinstance(was, dict):
        for field, value in was.items():
            assert field in now, f"{place}.{field} is gone"
            if field not in REWORDABLE:
                assert_kept(value, now[field], f"{place}.{field}")
    elif isinstance(was, list):
        assert len(now) == len(was), place
        for index, value in enumerate(was):
            assert_kept(value, now[index], f"{place}[{index}]")
    else:
        assert now == (pytest.approx(was, abs=TOLERANCE) if isinstance(was, float) else was), place


@pytest.fixture(scope="module")
def client():
    with (
        Service(models=BUNDLE, workers=1) as service,
        httpx.Client(base_url=service.url, timeout=120, trust_env=False) as client,
    ):
        yield client


@pytest.mark.parametrize("recorded", rows(HERE / "replies.jsonl"), ids=lambda row: row["path"])
def test_the_bundle_gives_its_recorded_replies(client, recorded):
    response = client.post(recorded["path"], content=json.dumps(recorded["body"]))
    assert response.status_code == recorded["status"], response.text
    reply = response.json()
    if "warnings" in reply:
        reply["warnings"] = [each for each in reply["warnings"] if each["code"] not in LATER_WARNINGS]
    assert_kept(recorded["reply"], reply, "reply")


def test_info_and_the_metrics_keep_their_names(client):
    (recorded,) = rows(HERE / "service.jsonl")
    info = client.get("/info").json()
    assert_kept(recorded["info"] | {name: info[name] for name in ("version", "device")}, info, "info")
    # A counter with labels shows its time of creation only once it has counted.
    names = {name for name in recorded["metrics"] if not name.endswith("_created")}
    assert names <= set(client.get("/metrics").text.split())


def test_the_bundle_loads_back_into_torch():
    networks = load_networks(Bundle(BUNDLE))
    for network in (
        networks.parser,
        networks.wurae,
        networks.classifier,
        networks.hybrid,
        load_encoder(BUNDLE),
    ):
        assert any(weights.abs().sum() > 0 for weights in network.parameters())


def test_the_bundle_adapts(tmp_path):
    pairs = [
        [f"The {subject} sold the {thing} in Lima.", f"In Lima the {subject} {verb} the {thing}.", label]
        for subject, thing in product(SUBJECTS[:7], OBJECTS[:7])
        for verb, label in (("sold", 1), ("washed", 0))
    ]
    table = save_csv(tmp_path / "pairs.csv", [["text_a", "text_b", "label"], *pairs])
    flags = ["--models", BUNDLE, "--output", tmp_path / "adapted", "--work", tmp_path / "work"]
    assert train(["adapt", *map(str, [table, *flags])]) == 0
    assert Bundle(tmp_path / "adapted").fingerprint() != Bundle(BUNDLE).fingerprint()
    with Detector(models=tmp_path / "adapted", device="cpu") as adapted:
        for model in ("wurae", "hybrid"):
            same, different = adapted.compare_many([pair[:2] for pair in pairs[:2]], model=model)
            assert same.probability > different.probability


def test_the_vote_sheets_give_their_recorded_labels(paraphrase, tmp_path):
    sheets = sorted((HERE / "votes").iterdir())
    assert len(sheets) == 5
    status, _, errors = paraphrase("corpus", "aggregate", *sheets, "--output", tmp_path / "labels.jsonl")
    assert (status, errors) == (0, "")
    assert rows(tmp_path / "labels.jsonl") == rows(HERE / "labels.jsonl")
