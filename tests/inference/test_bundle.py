import json
import shutil
from pathlib import Path

import pytest

from paraphrase import Detector, InputError, SetupError
from paraphrase.inference.bundle import Bundle, released_folder


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(released_folder(), tmp_path / "bundle")


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "wurae.onnx").write_bytes(b"x"), "wurae.onnx does not match its checksum"),
        (lambda folder: (folder / "vectors.npy").unlink(), "vectors.npy cannot be read"),
        (lambda folder: (folder / "manifest.json").write_text("{"), "manifest.json is not JSON"),
        (lambda folder: (folder / "manifest.json").write_text("[]"), "manifest.json is not valid"),
        (lambda folder: (folder / "manifest.json").unlink(), "No model bundle"),
        (lambda folder: edit_manifest(folder, format=99, models=["future"]), "format 99, newer"),
    ],
)
def test_a_bad_bundle_stops_start_up_with_one_line(copy, damage, message):
    damage(copy)
    with pytest.raises(SetupError, match=message) as raised:
        Detector(models=copy)
    assert "\n" not in str(raised.value)


def test_a_bundle_without_hybrid_serves_wurae_and_says_so(copy):
    edit_manifest(copy, models=["wurae"])
    with Detector(models=copy) as detector:
        assert detector.compare("It rains", "It is raining").model == "wurae"
        with pytest.raises(InputError, match="no hybrid"):
            detector.compare("It rains", "It is raining", model="hybrid")


def test_no_released_file_is_too_large_for_a_git_host():
    assert max(path.stat().st_size for path in released_folder().iterdir()) < 50e6


def test_the_commercial_bundle_is_chosen_by_name_and_shares_the_encoder(detector, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARAPHRASE_MODELS", "commercial")
    with Detector() as commercial:
        assert (commercial.info()["terms"], detector.info()["terms"]) == ("commercial", "non-commercial")
        assert commercial.compare("The firm was sold in May.", "In May the company was sold.").is_paraphrase
        assert not commercial.compare("The firm was sold.", "The firm was not sold.").is_paraphrase
    assert Bundle(Path("commercial")).path("encoder.weights") == Bundle().path("encoder.weights")


def test_a_folder_named_commercial_wins(copy, monkeypatch):
    monkeypatch.chdir(copy.parent)
    copy.rename("commercial")
    assert Bundle(Path("commercial")).manifest.terms == "non-commercial"


def test_the_default_model_is_a_setting():
    with Detector(default_model="wurae") as detector:
        assert detector.info()["default_model"] == "wurae"
        assert detector.compare("It rains", "It is raining").model == "wurae"
        assert detector.compare("It rains", "It is raining", model="hybrid").model == "hybrid"
