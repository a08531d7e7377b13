import gzip
from collections import Counter

import pytest

from paraphrase_training.corpora.aligned import aligned_rows
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.corpora.held_out import GroupSplit, untested
from paraphrase_training.corpora.news import day_of, news_sentences
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.corpora.sentence_pairs import held_out_pairs, training_pairs
from paraphrase_training.mixing import mix_pairs
from paraphrase_training.recipe import RECIPES, load_recipe
from paraphrase_training.run import Run
from paraphrase_training.splitting import split_pairs
from support.tiny_corpora import write_rows, write_training_setup


def test_no_sentence_or_group_lies_on_both_sides_of_a_split():
    pairs = [Pair(f"Question {i}", f"Answer {i}", "yes", "a", f"story {i // 2}") for i in range(600)]
    pairs += [Pair(f"question {i} ?", f"Other {i}", "non", "b") for i in range(600)]
    training, held_out = split_pairs(pairs, 0.2, seed=0)
    assert 150 < len(held_out) < 330
    stories = [{int(pair.text_b.split()[1]) // 2 for pair in side} for side in (training, held_out)]
    assert stories[0].isdisjoint(stories[1])


def test_a_test_pair_of_any_corpus_is_kept_out_of_training(tmp_path):
    data, recipe = write_training_setup(tmp_path)
    leaked = training_pairs(data, "en/mrpc")[0]
    write_rows(data / "en/other/test.jsonl.gz", [{"text_a": leaked.text_b.upper(), "text_b": leaked.text_a}])
    run = Run(load_recipe(str(recipe)), data, tmp_path / "work")
    mixed = mix_pairs(run, run.recipe.classifier.pairs)
    assert len(mixed.training) > 150
    assert leaked not in mixed.training + mixed.validation


def test_one_tested_sentence_is_enough_to_keep_a_pair_out(tmp_path):
    write_rows(tmp_path / "en/other/test.jsonl.gz", [{"text": "The DOG barked!"}])
    pairs = [
        Pair("the dog barked", "A hound bayed", "yes", "a"),
        Pair("A cat slept", "A cat dozed", "yes", "a"),
    ]
    assert untested(tmp_path, pairs) == pairs[1:]


def test_articles_kept_for_testing_give_no_sentences(tmp_path):
    split = GroupSplit(test_share=0.5)
    rows = [{"id": str(n), "text": f"Story {n} begins.", "date": f"2020-01-{n:02}"} for n in range(1, 29)]
    write_rows(tmp_path / "en/news/all.jsonl.gz", rows)
    used = {text.split()[1] for text in news_sentences(tmp_path, "en/news", 99, 0, split)}
    assert used
    assert all(split.of(row["id"]) != "test" != split.of(day_of(row)) for row in rows if row["id"] in used)


def test_clusters_give_both_classes_and_no_negative_means_the_same(tmp_path):
    rows = [
        {"service": f"s{group % 3}", "group": group, "text": f"wording {variant} of matter {group}"}
        for group in range(12)
        for variant in range(3)
    ]
    write_rows(tmp_path / "en/sgd-x/train.jsonl.gz", rows)
    pairs = training_pairs(tmp_path, "en/sgd-x")
    assert Counter(pair.label for pair in pairs) == {"yes": 24, "non": 24}
    for pair in pairs:
        a, b = (int(text.split()[-1]) for text in (pair.text_a, pair.text_b))
        assert (a == b, a % 3) == (pair.label == "yes", b % 3)


def test_simclue_loses_the_rows_of_the_reserved_corpus(tmp_path):
    texts = ["花呗怎么还款", "火车票怎么退"]
    rows = [{"text_a": text, "text_b": text + "啊", "label": 1} for text in texts]
    write_rows(tmp_path / "zh/simclue-sample/train.jsonl.gz", rows)
    assert [pair.text_a for pair in training_pairs(tmp_path, "zh/simclue-sample#questions")] == texts[1:]


def test_msrpc_as_published(tmp_path):
    (tmp_path / "en/mrpc").mkdir(parents=True)
    lines = [
        "Quality\t#1 ID\t#2 ID\t#1 String\t#2 String",
        '1\t1\t2\t"Go, he said.\tHe said go.',
        "0\t3\t4\tA\tB",
        "",
    ]
    (tmp_path / "en/mrpc/msr_paraphrase_test.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    found = [(pair.text_a, pair.text_b, pair.label) for pair in held_out_pairs(tmp_path, "en/mrpc")]
    assert found == [('"Go, he said.', "He said go.", "yes"), ("A", "B", "non")]


def test_paraphraser_as_published(tmp_path):
    (tmp_path / "ru/paraphraser").mkdir(parents=True)
    xml = """<?xml version='1.0' encoding='UTF8'?>
    <data><corpus><paraphrase>
      <value name="text_1">Идёт снег.</value><value name="text_2">Снег</value><value name="class">0</value>
    </paraphrase></corpus></data>"""
    (tmp_path / "ru/paraphraser/paraphrases.xml.gz").write_bytes(gzip.compress(xml.encode()))
    assert training_pairs(tmp_path, "ru/paraphraser") == [
        Pair("Идёт снег.", "Снег", "near", "ru/paraphraser")
    ]


def test_a_bad_row_is_named(tmp_path):
    write_rows(
        tmp_path / "en/mine/train.jsonl.gz", [{"text_a": "a", "text_b": "b", "label": 1}, {"label": 1}]
    )
    with pytest.raises(CorpusError, match=r"en/mine \(train\), row 2.*text_a"):
        training_pairs(tmp_path, "en/mine")


@pytest.mark.parametrize("name", sorted(path.stem for path in RECIPES.glob("*.toml")))
def test_no_packaged_recipe_learns_from_the_unfamiliar_corpora(name):
    assert {"zh/afqmc", "en/pan-sentences"}.isdisjoint(load_recipe(name).corpora())


def test_rewritten_articles_give_their_reworded_sentences_but_not_those_kept_for_testing():
    original = "Heavy storms flooded several coastal villages during Monday night, officials confirmed."
    rewritten = "Officials said that strong storms flooded some coastal villages on Monday night."
    copied = "Schools throughout the region will remain closed until further notice is given."
    groups = {GroupSplit().of(name): name for name in map(str, range(50))}
    articles = [
        {"text_a": f"{original} {copied}", "text_b": f"{copied} {rewritten}", "group": groups[split]}
        for split in ("train", "test")
    ]
    assert aligned_rows(articles) == [
        {"text_a": original[:-1], "text_b": rewritten[:-1], "label": 1, "group": groups["train"]}
    ]
