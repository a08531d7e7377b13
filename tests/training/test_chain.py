"""The whole way in miniature: corpora, every step, export, serving and evaluation."""

import shutil

import numpy as np
import pytest
from gensim.models import KeyedVectors

from paraphrase import Detector
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase_training.cli import main
from support.tiny_corpora import write_training_setup
from support.tiny_deep import install_deep

SAME = "The poet sold the lamp in Lima.", "In Lima the poet sold the lamp."
DIFFERENT = "The poet sold the lamp in Lima.", "In Oslo the nurse washed the tent."


@pytest.fixture(scope="module")
def setup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chain")
    return folder, *write_training_setup(folder)


def train(setup, command, work, *flags, recipe=None):
    _, data, tiny = setup
    return main([command, *map(str, ["--data", data, "--recipe", recipe or tiny, "--work", work, *flags])])


@pytest.fixture(scope="module")
def bundle(setup):
    folder = setup[0]
    assert train(setup, "all", folder / "work", "--output", folder / "bundle") == 0
    return folder / "bundle"


@pytest.mark.parametrize("model", ["wurae", "hybrid"])
def test_a_trained_bundle_serves_what_it_learned(bundle, model):
    with Detector(models=bundle) as detector:
        assert detector.compare(*SAME, model=model).is_paraphrase
        assert not detector.compare(*DIFFERENT, model=model).is_paraphrase
        opening = " ".join(DIFFERENT)
        same, different = (
            detector.compare_articles(f"{opening} {SAME[0]}", text, model=model)
            for text in (
                f"{opening} {SAME[1]}",
                "Our cat sleeps all day. It hates the rain. Nobody minds that.",
            )
        )
        assert same.coverage.a > different.coverage.a
        assert 0 < different.probability < same.probability < 1


def test_the_manifest_records_the_recipe_and_the_corpora(bundle):
    manifest = Bundle(bundle).manifest
    assert manifest.corpora == ["en/mrpc", "en/news", "en/wordnet", "treebanks/en-tiny"]
    assert manifest.recipe["wurae"]["schedule"]["optimiser"] == "lbfgs"


def test_the_same_seed_gives_the_same_graphs(setup, bundle, tmp_path):
    for step in ("vectors", "parser", "wurae"):
        assert train(setup, step, tmp_path) == 0
    again = Bundle(tmp_path / "bundle").manifest.files
    assert "wurae.onnx" in again
    assert again.items() <= Bundle(bundle).manifest.files.items()


def test_export_replaces_a_bundle_and_keeps_its_model_card(setup, bundle, tmp_path):
    output = shutil.copytree(bundle, tmp_path / "old")
    (output / "README.md").write_text("The card")
    (output / "sentence.onnx").write_text("damaged")
    (output / "left-over.onnx").touch()
    manifest = output / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"files": {', '"files": {"left-over.onnx": "0",'))
    assert train(setup, "all", setup[0] / "work", "--output", output) == 0
    assert Bundle(output).manifest == Bundle(bundle).manifest
    assert (output / "README.md").read_text() == "The card"
    assert not (output / "left-over.onnx").exists()
    assert [path.name for path in tmp_path.iterdir()] == ["old"]


def test_export_refuses_a_folder_of_other_files(setup, bundle, tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("precious")
    assert train(setup, "export", setup[0] / "work", "--output", tmp_path) == 2
    assert "holds files but no bundle" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_evaluate_prints_each_system_with_an_interval(setup, bundle, capsys):
    folder, data, _ = setup
    flags = ["--data", data, "--models", bundle, "--work", folder / "work"]
    assert main(["evaluate", *map(str, flags), "--only", "sentences", "parser", "float"]) == 0
    lines = capsys.readouterr().out.splitlines()
    cells = {row[1].strip(): row[2:-1] for line in lines if len(row := line.split("|")) > 2}
    assert [each.strip() for each in cells["test set"]] == ["hybrid", "wurae", "cosine"]
    assert float(cells["MSRPC, accuracy"][1].split()[0]) > 85
    assert float(cells["en"][1]) > float(cells["en"][2])


def test_the_join_is_fitted_once_deep_is_downloaded(setup, bundle, tmp_path, monkeypatch, capsys):
    assert "deep.json" not in Bundle(bundle)
    work = shutil.copytree(setup[0] / "work", tmp_path / "work")
    assert train(setup, "deep", work) == 2
    assert "`paraphrase download deep`" in capsys.readouterr().err
    monkeypatch.setenv("PARAPHRASE_DOWNLOADS", str(install_deep(tmp_path)))
    assert train(setup, "all", work, "--output", tmp_path / "joined") == 0
    assert "deep.json" in Bundle(tmp_path / "joined")
    with Detector(models=tmp_path / "joined") as detector:
        same, different = detector.compare_many([SAME, DIFFERENT], model="deep")
    assert (same.is_paraphrase, different.is_paraphrase) == (True, False)


@pytest.mark.parametrize("source", ["word2vec", "file"])
def test_whole_word_vectors(setup, tmp_path, source):
    saved = KeyedVectors(4)
    saved.add_vectors(
        ["Boat", "boat", "ship", "tent"], np.array([[1, 0, 0, 0], [0, 0, 0, 1], [1, 0.1, 0, 0], [0, 0, 1, 0]])
    )
    saved.save_word2vec_format(str(tmp_path / "words.bin"), binary=True)
    choice = f'[vectors]\nsource = "{source}"\nfile = "{(tmp_path / "words.bin").as_posix()}"'
    recipe = tmp_path / "words.toml"
    recipe.write_text(setup[2].read_text().replace("[vectors]", choice))
    assert train(setup, "vectors", tmp_path, recipe=recipe) == 0
    vectors = Models(Bundle(tmp_path / "bundle"), Runtime()).word_vectors
    assert vectors.width == (4 if source == "file" else 16)
    assert np.linalg.norm(vectors.vector("never-seen")) == pytest.approx(1)
    if source == "file":
        assert (
            vectors.vector("boat") @ vectors.vector("ship")
            > 0.9
            > vectors.vector("boat") @ vectors.vector("tent")
        )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("width = 16", "widht = 16"), "vectors.widht"),
        (('news = ["en/news"]\nsent', 'news = ["en/absent"]\nsent'), "en/absent"),
        (("[parser]", "[parser"), "not TOML"),
    ],
)
def test_a_bad_recipe_gets_one_line_that_names_the_cause(setup, tmp_path, capsys, change, message):
    recipe = tmp_path / "bad.toml"
    recipe.write_text(setup[2].read_text().replace(*change))
    assert train(setup, "vectors", tmp_path, recipe=recipe) == 2
    assert message in capsys.readouterr().err.splitlines()[-1]


def test_a_step_out_of_order_names_the_one_to_run_first(setup, tmp_path, capsys):
    assert train(setup, "wurae", tmp_path) == 2
    assert "paraphrase-train vectors" in capsys.readouterr().err
