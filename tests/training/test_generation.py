import gzip
import json
import random
import re
from collections import Counter, defaultdict

import pytest

from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.corpora.treebanks import Token
from paraphrase_training.generation import figures, generate_pairs
from paraphrase_training.generation.edits import names, numbers, trees
from paraphrase_training.generation.edits.rules import apply_rules, rules
from paraphrase_training.generation.grammar.families import Stage
from paraphrase_training.generation.grammar.frames import frames, slots_of
from paraphrase_training.generation.grammar.phrases import russian_phrase
from paraphrase_training.generation.grammar.vocabulary import LANGUAGES, vocabulary
from paraphrase_training.generation.grammar.wording import Scene, Wording
from paraphrase_training.generation.noise import careless

SOURCES = ["en/news", "ru/news", "zh/questions"]


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress("\n".join(json.dumps(row) for row in rows).encode()))


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    write_rows(data / "en/news/all.jsonl.gz", [{"text": "The company bought 40 trams on Monday."}])
    write_rows(data / "ru/news/all.jsonl.gz", [{"text": "Компания купила 40 трамваев в понедельник."}])
    questions = ["怎么给仙人掌浇水", "怎么关闭花呗"]
    write_rows(
        data / "zh/questions/train.jsonl.gz",
        [{"text_a": text, "text_b": "你好", "label": 0} for text in questions],
    )
    write_rows(
        data / "zh/questions/test.jsonl.gz", [{"text_a": "怎么给骆驼剪毛", "text_b": "再见", "label": 0}]
    )
    return data


@pytest.fixture(scope="module")
def pairs(data):
    return generate_pairs(data, SOURCES, 1501, seed=1)


def test_the_seed_decides_the_pairs(data, pairs):
    assert generate_pairs(data, SOURCES[::-1], 1501, seed=1) == pairs
    assert generate_pairs(data, SOURCES, 1501, seed=2) != pairs


def test_languages_and_grades_are_balanced(pairs):
    assert sorted(Counter(pair.source.split("/")[1] for pair in pairs).values()) == [500, 500, 501]
    shares = {label: count / len(pairs) for label, count in Counter(pair.label for pair in pairs).items()}
    assert shares == pytest.approx({"non": 0.45, "precise": 0.40, "near": 0.15}, abs=0.05)


def test_a_base_sentence_is_seen_in_both_classes(pairs):
    labels = defaultdict(set)
    for pair in pairs:
        labels[pair.group].add(pair.label)
    assert sum({"precise", "non"} <= found for found in labels.values()) > 0.95 * len(labels)
    assert all(pair.text_a != pair.text_b for pair in pairs)


def test_corpora_are_used_but_not_their_test_files_or_the_reserved_field(pairs):
    text = " ".join(pair.text_a + pair.text_b for pair in pairs)
    assert [word for word in ("trams", "трамваев", "仙人掌", "骆驼", "花呗") if word in text] == [
        "trams",
        "трамваев",
        "仙人掌",
    ]


def test_a_missing_corpus_is_named(data):
    with pytest.raises(CorpusError, match="absent holds no"):
        generate_pairs(data, ["en/absent"], 10, seed=0)


def test_the_templates_of_a_meaning_fill_the_same_slots():
    for meaning in (meaning for frame in frames() for meaning in frame.meanings):
        assert set(meaning.templates) == set(LANGUAGES)
        for template in (template for templates in meaning.templates.values() for template in templates):
            assert slots_of(template) == meaning.slots, template


@pytest.mark.parametrize("language", LANGUAGES)
def test_conflicting_meanings_never_share_a_wording(language):
    rng = random.Random(0)
    for frame in frames():
        values = Stage(frame, language, rng).draw_scene().values
        meanings = {}
        for meaning in frame.meanings * 12:
            text = Wording(language, rng).say(Scene(meaning, values))
            assert not re.search(r"[{}()|~<_+]|\w None", text), text
            assert meanings.setdefault(text, meaning) is meaning, text


def test_every_russian_verb_has_the_forms_that_templates_ask_for():
    entries = [
        entry for name, entries in vocabulary().items() if name.endswith(("verb", "act")) for entry in entries
    ]
    for verb in (verb for entry in entries for verb in entry.words["ru"]):
        for forms, gender in (
            (["PRTS"], "femn"),
            (["past"], "masc"),
            (["impr"], None),
            (["impf", "impr"], None),
        ):
            assert russian_phrase(verb, forms, gender) not in verb.split("/"), (verb, forms)


@pytest.mark.parametrize(
    ("phrase", "forms", "gender", "expected"),
    [
        ("мой брат", ["accs"], None, "моего брата"),
        ("учётная запись", ["ablt"], None, "учётной записью"),
        ("база данных", ["accs"], None, "базу данных"),
        ("дешёвый", ["COMP"], None, "дешевле"),
        ("закрыт", [], "neut", "закрыто"),
    ],
)
def test_russian_phrases_agree(phrase, forms, gender, expected):
    assert russian_phrase(phrase, forms, gender) == expected


def test_a_conflicting_figure_is_never_a_rounding():
    rng = random.Random(0)
    for value in [0, 1, 2.5, 10, 48, 99, 500, 4987, 1_250_000] * 30:
        other = figures.conflicting(value, rng)
        assert value not in (other, figures.rounded(other))
        assert other != figures.rounded(value)


@pytest.mark.parametrize(
    ("language", "text", "respelled"),
    [
        ("en", "It took 12 days in 2019.", ["It took twelve days in 2019."]),
        ("ru", "Пришли 15 человек из 20 городов.", ["Пришли пятнадцать человек из 20 городов."]),
        ("zh", "5月3日来了2个人", ["5月3日来了两个人"]),
    ],
)
def test_counts_are_respelled_but_dates_are_not(language, text, respelled):
    assert list(numbers.respelled_figures(text, language)) == respelled


@pytest.mark.parametrize(
    ("language", "label", "kind", "text", "edited"),
    [
        ("en", "non", "negation", "The lift isn't working.", "The lift is working."),
        (
            "en",
            "precise",
            "order",
            "If it snows, the road is shut early.",
            "The road is shut early if it snows.",
        ),
        ("ru", "non", "roles", "Ставка выросла с 5% до 7%.", "Ставка выросла с 7% до 5%."),
        ("zh", "precise", "order", "因为今天下雨,所以比赛取消了。", "比赛取消了,因为今天下雨。"),
    ],
)
def test_rules(language, label, kind, text, edited):
    assert apply_rules(text, language, rules(language)[label][kind], random.Random(0)) == [edited]


def test_names_swap_roles_only_where_their_order_matters():
    assert list(names.swapped_names("Вчера Иван позвонил Борису.", "ru")) == ["Вчера Борис позвонил Ивану."]
    assert not list(names.swapped_names("Then Oslo and Lisbon agreed.", "en"))
    assert list(names.swapped_conjuncts("Then Oslo and Lisbon agreed.", "en")) == [
        "Then Lisbon and Oslo agreed."
    ]


def tree(language, *rows):
    tokens = []
    for index, row in enumerate(rows):
        form, lemma, upos, head, relation, *feats = row.split()
        tokens.append(
            Token(
                form,
                lemma,
                upos,
                dict(feat.split("=") for feat in feats),
                int(head),
                relation,
                index < len(rows) - 1,
            )
        )
    return trees.Tree(tokens, language)


@pytest.mark.parametrize(
    ("sentence", "passive", "swapped"),
    [
        (
            tree(
                "en",
                "Dogs dog NOUN 1 nsubj Number=Plur",
                "bit bite VERB -1 root VerbForm=Fin Tense=Past",
                "cats cat NOUN 1 obj Number=Plur",
            ),
            "Cats were bitten by dogs",
            "Cats bit dogs",
        ),
        (
            tree(
                "ru",
                "Волк волк NOUN 1 nsubj Case=Nom Gender=Masc Animacy=Anim",
                "напугал напугать VERB -1 root Aspect=Perf Tense=Past",
                "лошадку лошадка NOUN 1 obj Case=Acc Gender=Fem Animacy=Anim",
            ),
            "Лошадка была напугана волком",
            "Лошадка напугала волка",
        ),
        (
            tree(
                "zh",
                "警察 警察 NOUN 1 nsubj",
                "抓住 抓住 VERB -1 root",
                "了 了 PART 1 case:aspect",
                "小偷 小偷 NOUN 1 dobj",
            ),
            "小偷被警察抓住了",
            "小偷抓住了警察",
        ),
    ],
)
def test_a_tree_gives_a_passive_and_swapped_roles(sentence, passive, swapped):
    assert next(trees.passives(sentence)) == passive
    assert list(trees.swapped_roles(sentence)) == [swapped]


def test_careless_typing_keeps_the_figures():
    assert careless("Meet at 5:30, bring $2.50!", "en") == "meet at 5:30 bring $2.50"
