"""`reproduce paraphraser` in miniature, and its features."""

import gzip
import random
import shutil

import numpy as np
import pytest

from paraphrase.inference.bundle import Bundle
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase.text.lexicon import Lexicon
from paraphrase_training.cli import main
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.reproduce.paraphraser import distributional, organisers, overlap, task
from paraphrase_training.reproduce.paraphraser.headlines import Rarity, read_headline
from support.printed_tables import tables_in
from support.tables import cells

WORDS = [
    ["Министр", "Банк", "Завод", "Театр", "Фермер", "Губернатор", "Музей", "Студент"],
    ["купил", "построил", "открыл", "потерял", "проверил", "нашел", "показал"],
    ["мост", "самолет", "склад", "архив", "корабль", "стадион", "рынок", "поезд"],
    ["весной", "утром", "ночью", "осенью", "зимой", "летом"],
]


def corpus_xml(count, seed):
    """Class 1 has the same words in another order, 0 loses half of them, and -1 shares none."""
    rng, pairs = random.Random(seed), []
    for row in range(count):
        ours, others = zip(*(rng.sample(words, 2) for words in WORDS), strict=True)
        grade = row % 3 - 1
        second = {1: ours[::-1], 0: ours[:2] + others[2:], -1: others}[grade]
        values = {"text_1": " ".join(ours), "text_2": " ".join(second), "class": grade}
        pairs.append("".join(f'<value name="{name}">{value}</value>' for name, value in values.items()))
    body = "".join(f"<paraphrase>{pair}</paraphrase>\n" for pair in pairs)
    return f"<?xml version='1.0' encoding='UTF8'?>\n<data><corpus>\n{body}</corpus></data>"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    folder = data / "ru/paraphraser"
    folder.mkdir(parents=True)
    (folder / "paraphrases.xml.gz").write_bytes(gzip.compress(corpus_xml(90, 0).encode()))
    (folder / "paraphrases_gold.xml").write_text(corpus_xml(12, 1), encoding="utf-8-sig", newline="\r\n")
    return data


@pytest.fixture(scope="module")
def models():
    return Models(Bundle(), Runtime())


def reproduce(data, work, *flags):
    return main(["reproduce", "paraphraser", "--data", str(data), "--work", str(work), *flags])


def test_both_tasks_are_printed_and_a_second_run_trains_nothing(
    data, models, detector, tmp_path, capsys, monkeypatch
):
    assert reproduce(data, tmp_path, "--quick") == 0
    printed = capsys.readouterr().out
    three, two = tables_in(printed)
    assert three[1] == ["baseline 2", "53.25 / 50.96", "100.0", "100.0"]
    # Half the words is not "over half", so it misses the near paraphrases.
    assert two[1] == ["baseline 2", "58.58 / 50.94", "66.7", "66.7"]
    for rows in (three, two):
        assert all(row[0].startswith("organisers") and float(row[2]) > 90 for row in rows[2:6])
        assert [row[0].split("`")[1] for row in rows[7:]] == models.names
    assert float(two[-1][2]) > 60
    gold = cells(data / "ru/paraphraser/paraphrases_gold.xml")
    for row, model in zip(two[7:], models.names, strict=True):
        verdicts = [detector.compare(each["text_1"], each["text_2"], model=model) for each in gold]
        right = [x.is_paraphrase == (each["class"] != "-1") for x, each in zip(verdicts, gold, strict=True)]
        assert row[2] == f"{100 * sum(right) / len(right):.1f}"

    monkeypatch.delattr(organisers, "_pipeline")
    assert reproduce(data, tmp_path, "--quick") == 0
    assert capsys.readouterr().out == printed


def test_no_pairs_features_depend_on_its_own_label_or_on_the_test_pairs(data, models, tmp_path):
    training, test = task.read_task(data)
    before = organisers.Organisers(training, test, models, tmp_path).features
    relabelled = Pair(training[0].text_a, training[0].text_b, "precise", task.CORPUS)
    after = organisers.Organisers([relabelled, *training[1:]], test[:3], models, tmp_path).features
    assert before.shape[1] == 24 + 11 + 45
    np.testing.assert_array_equal(before[0], after[0])
    standard = overlap.N_SHALLOW + overlap.N_SEMANTIC
    np.testing.assert_array_equal(before[:93, :standard], after[:, :standard])
    assert not np.array_equal(before[90, standard:], after[90, standard:])


@pytest.mark.parametrize(
    ("text_a", "text_b", "share"),
    [
        ("Банки снизили ставки", "Банка снизила ставку", 1),
        ("Мост закрыт", "В Киеве закрыт старый мост", 1 / 5),
        ("да", "он", 0),
        ("...", "", 0),
    ],
)
def test_baseline_2_counts_the_longer_texts_words_without_their_endings(text_a, text_b, share):
    assert task.shared_stems(text_a, text_b) == task.shared_stems(text_b, text_a) == share


@pytest.mark.parametrize("other", ["Цены на нефть выросли на 5%", "Нефть", "???"])
def test_features_are_finite_and_the_same_either_way_round(models, other):
    a, b = read_headline("Нефть подорожала на 3% в Лондоне."), read_headline(other)
    rarity, vectors = Rarity([a, b]), models.word_vectors
    weights = distributional.DiscriminativeWeights([(a, b), (b, b)], [False, True], vectors)
    groups = (
        (overlap.N_SHALLOW, overlap.shallow_features, [rarity]),
        (overlap.N_SEMANTIC, overlap.semantic_features, [rarity, models.lexicon]),
        (45, distributional.distributional_features, [vectors, rarity, weights]),
    )
    for count, features, tools in groups:
        found = features(a, b, *tools)
        assert len(found) == count
        assert np.isfinite(found).all()
        assert found == pytest.approx(features(b, a, *tools), abs=1e-5)


@pytest.mark.parametrize(
    ("word", "left_over"), [("врач", [0, 0]), ("докторский", [0, 0]), ("прокурор", [1, 1])]
)
def test_a_synonym_or_a_word_of_the_family_counts_as_a_match(word, left_over):
    a, b = read_headline("Приехал доктор"), read_headline(f"Приехал {word}")
    lexicon = Lexicon({"доктор": ["врач"], "врач": ["доктор"]}, {})
    assert overlap.semantic_features(a, b, Rarity([a, b]), lexicon)[6:8] == left_over


def test_a_word_that_only_paraphrases_share_weighs_most_and_lends_its_weight(models):
    texts = [("собака и дом", "собака и сад"), ("собака и дом", "кошка и сад")]
    pairs = [(read_headline(a), read_headline(b)) for a, b in texts] * 10
    weights = distributional.DiscriminativeWeights(pairs, [True, False] * 10, models.word_vectors)
    assert weights("собака") > 10 * weights("и")
    vector = models.word_vectors.vector
    nearest = sorted(["собака", "кошка", "дом", "сад", "и"], key=lambda word: -vector(word) @ vector("щенок"))
    assert weights("щенок") == pytest.approx(np.mean([weights(word) for word in nearest[:3]]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "has no paraphrases.xml"),
        ("<data><corpus>", "is not XML"),
        ("<data/>", "no <paraphrase> element"),
        (corpus_xml(2, 0), "Too few"),
    ],
    ids=["absent", "cut short", "empty", "tiny"],
)
def test_a_bad_corpus_gets_one_line_that_names_the_cause(data, tmp_path, capsys, content, message):
    folder = shutil.copytree(data, tmp_path / "data") / "ru/paraphraser"
    (folder / "paraphrases.xml.gz").unlink()
    if content:
        (folder / "paraphrases.xml").write_text(content, encoding="utf-8")
    assert reproduce(tmp_path / "data", tmp_path / "work") == 2
    assert message in capsys.readouterr().err.splitlines()[-1]
