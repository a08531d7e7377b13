"""`reproduce wurae` in miniature, on the released word vectors and parser."""

import json
import shutil
import statistics

import numpy as np
import pytest
import torch

from paraphrase.inference.bundle import Bundle
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase.inference.tree_encoder import encode_trees
from paraphrase.syntax.tree import Tree
from paraphrase.text.reading import read_sentence
from paraphrase_training import fitting
from paraphrase_training.cli import main
from paraphrase_training.exporting import load_weights
from paraphrase_training.networks.classifier import ClassifierShape, PairClassifier
from paraphrase_training.networks.wurae import Wurae
from paraphrase_training.recipe import load_recipe
from paraphrase_training.reproduce.wurae import ablation, phrases
from paraphrase_training.reproduce.wurae.corpus import cnpa_style, msrpc
from paraphrase_training.run import Run
from support.printed_tables import tables_in
from support.tiny_corpora import write_data, write_rows

RECIPE = """
news = ["en/news"]
validation_share = 0.2
sentences_per_news_corpus = 30
parser = { train = [], validation = [] }
wurae.sentences = 20
wurae.schedule = { epochs = 1, optimiser = "lbfgs", learning_rate = 1, lbfgs_iterations = 2 }

[classifier]
pairs = { corpora = {} }
schedule = { epochs = 2, batch_size = 100, optimiser = "adadelta", learning_rate = 30 }
shape.similarity_widths = [2, 4, 2]
shape.context_width = 2
shape.context_windows = [2]
shape.lstm_widths = [2, 2, 2]
shape.hidden_widths = [16]

[articles]
news = ["en/news"]
thesauri = []
cnpa_pairs = 16
schedule = { epochs = 1, optimiser = "adadelta", learning_rate = 0.175 }
shape.similarity_widths = [2, 4, 2]
shape.context_width = 2
shape.context_windows = [2]
shape.lstm_widths = [2, 2, 2]
shape.hidden_widths = [4]
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wurae")
    write_data(folder / "data")
    # Each article has words of its own, or none would be unrelated enough to be a negative.
    texts = (
        " ".join(f"Big team{chr(97 + n % 26)}{chr(97 + n // 26)} won {100 * n + line}." for line in range(10))
        for n in range(40)
    )
    write_rows(folder / "data/en/news/all.jsonl.gz", ({"text": text} for text in texts))
    (folder / "tiny.toml").write_text(RECIPE)
    return folder


def reproduce(folder, work, *flags):
    flags = ["--data", folder / "data", "--recipe", folder / "tiny.toml", "--work", work, *flags]
    return main(["reproduce", "wurae", *map(str, flags)])


def results(work):
    return {path.name: json.loads(path.read_bytes()) for path in work.glob("*-seed*.json")}


@pytest.fixture(scope="module")
def quick(folder):
    assert reproduce(folder, folder / "quick", "--quick") == 0
    return folder / "quick"


@pytest.fixture(scope="module")
def models():
    return Models(Bundle(), Runtime(batched=True))


def test_every_ablation_stands_beside_the_papers_figure(folder, quick, capsys):
    assert reproduce(folder, quick, "--quick") == 0
    printed = capsys.readouterr().out
    sentences, compositions, articles = tables_in(printed)
    assert [len(sentences), len(compositions), len(articles)] == [9, 4, 5]
    assert sentences[0] == ['always "yes"', "66.5 / 79.9", "50.0", "66.7"]
    assert sentences[-1][1] == "76.70 / 83.44"
    assert articles[-1][:2] == ["both + numbers", "99.31 / 99.39"]
    assert "Generated CNPA-style articles, not CNPA" in printed
    # These paraphrases have the same words, which the other features and any sum of words show.
    assert float(sentences[5][2]) > 90
    assert compositions[2][:2] == ["averaged word vectors", "builtin"]
    assert float(compositions[2][4]) > 95


def test_each_ablation_and_each_kind_of_phrase_is_a_run_of_its_own(quick):
    assert len({tuple(probabilities) for probabilities in results(quick).values()}) == 8 + 4 + 4


def test_a_killed_run_goes_on_and_ends_as_an_unbroken_one(folder, quick, tmp_path, monkeypatch):
    steps, step = [], fitting._step

    def counted(network, *rest):
        steps.append(type(network))
        if steps.count(PairClassifier) == 14 and len(steps) == 15:
            raise KeyboardInterrupt
        step(network, *rest)

    monkeypatch.setattr(fitting, "_step", counted)
    assert reproduce(folder, tmp_path, "--quick") == 130
    assert len(results(tmp_path)) == 1
    assert reproduce(folder, tmp_path, "--quick") == 0
    assert results(tmp_path) == results(quick)
    # One batch for each autoencoder: the first was not trained again.
    assert steps.count(Wurae) == 4


def test_three_seeds_give_a_mean_and_a_spread(folder, quick, tmp_path, capsys):
    work = shutil.copytree(quick, tmp_path / "work")
    assert reproduce(folder, work) == 0
    truth = np.arange(40) % 2
    runs = [
        each for name, each in results(work).items() if name.startswith("unit_similarity+other_features-")
    ]
    accuracies = [100 * np.mean((np.array(each) >= 0.5) == truth) for each in runs]
    assert len({tuple(each) for each in runs}) == 3
    expected = f"{statistics.fmean(accuracies):.1f} ± {statistics.stdev(accuracies):.1f}"
    assert tables_in(capsys.readouterr().out)[0][5][2] == expected


def test_no_held_out_sentence_is_learned_from(folder, quick, models):
    run = Run(load_recipe(str(folder / "tiny.toml")), folder / "data", quick)
    for read, held_out in ((msrpc, ["validation"]), (cnpa_style, ["validation", "test"])):
        corpus = read(run, models)
        sentences = {
            split: {i for row in rows for i in row.a + row.b} for split, rows in corpus.splits.items()
        }
        for split in held_out:
            assert sentences[split].isdisjoint({*sentences["train"], *corpus.unlabelled})


def test_phrases_are_those_that_serving_would_make(models):
    sentences = [read_sentence(text).sentence for text in ("The old dog saw a cat", "Yes", "It rains today")]
    trees, words = models.parser.parse(sentences), [*map(models.word_vectors.embed, sentences)]
    network = Wurae(models.word_vectors.width)
    load_weights(network, models.bundle.path("wurae.onnx"))
    served = encode_trees(models.graph("wurae"), Runtime(), trees, words)
    for found, wanted in zip(
        phrases._composed(network.to(fitting.DEVICE), trees, words), served, strict=True
    ):
        np.testing.assert_allclose(found, wanted, atol=1e-5)


def test_an_averaged_phrase_is_the_mean_of_its_own_words():
    found = phrases.averaged(Tree.right_branching(3), np.eye(3, dtype=np.float32))
    np.testing.assert_allclose(found, [[0, 2**-0.5, 2**-0.5], [3**-0.5] * 3], atol=1e-6)
    assert phrases.averaged(Tree(()), np.ones((1, 3), np.float32)).shape == (0, 3)


def test_both_sides_in_one_pass_give_what_two_passes_give():
    torch.manual_seed(0)
    network = PairClassifier(ClassifierShape(cues=False, dropout=0), 6, 2).to(fitting.DEVICE)
    rng = np.random.default_rng(0)

    def side(n):
        units = rng.normal(size=(2 * n - 1, 6)).astype(np.float32)
        return {"units": units[:n], "phrases": units[n:], "length": np.array(n)}

    batch = [ablation.Example(side(a), side(b), True, np.ones(2, np.float32)) for a, b in ((3, 9), (7, 2))]
    torch.testing.assert_close(
        ablation._logits(network.train(), batch), ablation._logits(network.eval(), batch)
    )


@pytest.mark.parametrize("name", ["paper", "paper-narrow"])
def test_the_recipes_have_the_papers_settings(name):
    recipe = load_recipe(name)
    assert recipe.wurae.schedule.optimiser == "lbfgs"
    for part, batch_size in ((recipe.classifier, 50), (recipe.articles, 64)):
        schedule, shape = part.schedule, part.shape
        assert (schedule.optimiser, schedule.learning_rate) == ("adadelta", 0.175)
        assert (schedule.batch_size, shape.dropout) == (batch_size, 0.1)
        assert (shape.context_windows, shape.unit_k, shape.phrase_k) == ((2, 3, 5, 7), 15, 17)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--data", "nowhere"], "nowhere is not a folder"),
        (["--recipe", "paper"], "Run `paraphrase-train vectors`"),
        (["--recipe", "absent"], "paper-narrow"),
    ],
)
def test_a_bad_flag_gets_one_line_that_names_the_cause(folder, tmp_path, capsys, flags, message):
    assert reproduce(folder, tmp_path, *flags) == 2
    assert message in capsys.readouterr().err.splitlines()[-1]
