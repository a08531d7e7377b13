"""The pairs that the article models learn from, and how alignments are scored."""

import random
import re

import pytest

from paraphrase_training.article_recipe import ArticleRecipe
from paraphrase_training.articles import drafts
from paraphrase_training.articles.data import article_pairs
from paraphrase_training.articles.examples import ArticlePair
from paraphrase_training.articles.tasks import alignment_counts, f1_of
from paraphrase_training.articles.written import written_pairs
from paraphrase_training.corpora.files import CorpusError
from support.tiny_corpora import OBJECTS, SUBJECTS, VERBS, write_rows

SPLITS = ("train", "validation", "test")
NO_CORPORA = {
    name: () for name, field in ArticleRecipe.model_fields.items() if isinstance(field.default, tuple)
}
RECIPE = ArticleRecipe(
    **NO_CORPORA
    | {"reuse": ["en/wire"], "translations": ["en/twice"], "events": ["en/events"], "news": ["en/events"]},
    **dict.fromkeys(["cnpa_pairs", "edited_pairs", "planted_pairs", "parted_pairs", "short_pairs"], 12),
    unrelated_pairs=12,
    long_pairs=0,
)


def story(rng, group):
    """Every sentence names its group."""
    facts = ([rng.choice(words) for words in (SUBJECTS, VERBS, OBJECTS)] for _ in range(10))
    return "\n".join(f"The {who} of Zed{group} {did} the {what}." for who, did, what in facts)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("articles"), random.Random(0)

    def pair(first, second, label):
        texts = {"text_a": story(rng, first), "text_b": story(rng, second)}
        return texts | {"label": label, "group": str(first), "group_b": str(second)}

    write_rows(folder / "en/wire/all.jsonl.gz", [pair(n, n, label) for n in range(30) for label in (0, 1)])
    twice = [row for n in range(100, 130) for row in (pair(n, n, 1), pair(n, n ^ 1, 0))]
    write_rows(folder / "en/twice/all.jsonl.gz", twice)
    events = [
        {"text": story(rng, n), "group": n, "date": f"2020-1-{n % 28 + 1}"} for n in [*range(200, 240)] * 2
    ]
    write_rows(folder / "en/events/all.jsonl.gz", events)
    return folder


@pytest.fixture(scope="module")
def pairs(data):
    return {split: article_pairs(data, RECIPE, split) for split in SPLITS}


def groups_in(*texts):
    return {group for text in texts for group in re.findall(r"Zed(\d+)", text)}


def test_no_group_is_in_two_splits(pairs):
    seen = [groups_in(*(pair.text_a + pair.text_b for pair in pairs[split])) for split in SPLITS]
    assert all(seen)
    assert sum(map(len, seen)) == len(set.union(*seen)) == 100


def test_labels_follow_the_groups(pairs):
    labels = {}
    for pair in pairs["train"]:
        labels.setdefault(pair.kind, set()).add(pair.label)
        if pair.kind in ("other event", "other document", "same event", "independent"):
            assert (groups_in(pair.text_a) == groups_in(pair.text_b)) == (not pair.kind.startswith("other"))
    assert labels["derived"] == labels["edited"] == {"precise"}
    assert (labels["independent"], labels["other document"]) == ({"near"}, {"inexact"})
    assert labels["other event"] == labels["planted"] == {"non"}


def test_pairs_come_back_from_disk_as_they_were_made(data, pairs, tmp_path):
    article_pairs(data, RECIPE, "test", tmp_path)
    assert article_pairs(data, RECIPE, "test", tmp_path) == pairs["test"]


def test_dated_news_pairs_only_days_that_lie_apart(data):
    made = article_pairs(data, ArticleRecipe(**NO_CORPORA | {"dated": ["en/events"]}), "train")
    gaps = {"same day": set(), "days apart": set()}
    for pair in made:
        first, second = (int(*groups_in(text)) % 28 for text in (pair.text_a, pair.text_b))
        gaps[pair.kind].add(abs(first - second))
    assert gaps["same day"] == {0}
    assert min(gaps["days apart"]) >= 2


@pytest.mark.parametrize(("section", "missing"), [("rewrites", "text_a"), ("events", "group")])
def test_a_corpus_of_the_wrong_kind_is_named(tmp_path, section, missing):
    write_rows(tmp_path / "en/plain/all.jsonl.gz", [{"text": "Some news."}])
    with pytest.raises(CorpusError, match=f"en/plain.*{missing}"):
        article_pairs(tmp_path, ArticleRecipe(**NO_CORPORA | {section: ["en/plain"]}), "train")


@pytest.mark.parametrize("seed", range(8))
def test_links_survive_every_edit(seed):
    lines = [f"First comes Zed{n} with a flag, then comes Zed{n} with a drum." for n in range(12)]
    draft = drafts.Draft.of([(line, line) for line in lines], "en", "en")
    pair = drafts.edited(draft, ["A headline."], random.Random(seed)).pair("precise", "en/x", "edited")
    for start_a, end_a, start_b, end_b in pair.links:
        assert groups_in(pair.text_a[start_a:end_a]) <= groups_in(pair.text_b[start_b:end_b])
    assert groups_in(*(pair.text_a[link[0] : link[1]] for link in pair.links)) == groups_in(pair.text_b)


@pytest.mark.parametrize(
    ("reported", "f1"), [([(0, 10, 11, 21)], 100), ([], 0), ([(0, 10, 0, 10)], 0), ([(0, 21, 11, 21)], 80)]
)
def test_a_sentence_counts_only_beside_its_true_counterpart(reported, f1):
    pair = ArticlePair(
        "Dogs bark. Cats purr.", "Fish swim. Dogs yelp.", "non", "en/x", "planted", ((0, 10, 11, 21),)
    )
    assert f1_of([alignment_counts(pair, reported)]) == f1


def test_written_topics_stay_in_one_split_and_are_labelled_by_origin():
    made = {split: written_pairs(RECIPE, split) for split in SPLITS}
    paragraphs = [
        {part for pair in made[split] for text in (pair.text_a, pair.text_b) for part in text.split("\n\n")}
        for split in SPLITS
    ]
    assert all(paragraphs)
    assert sum(map(len, paragraphs)) == len(set.union(*paragraphs))
    labels = {(pair.kind, pair.label) for pair in made["train"]}
    assert {kind for kind, label in labels if label == "precise"} == {
        "close rewrite",
        "loose rewrite",
        "rewritten report",
    }
    assert {("reports in two languages", "near"), ("other report", "non")} <= labels
