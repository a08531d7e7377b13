import gzip
import json
import random

import pytest

from paraphrase.text.words import stem
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.corpora.held_out import GroupSplit
from paraphrase_training.corpora.news import news_sentences, read_news
from paraphrase_training.corpora.thesauri import build_lexicon
from paraphrase_training.corpora.treebanks import read_conllu
from paraphrase_training.generation.rewriting import Rewriter


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress("\n".join(json.dumps(row) for row in rows).encode()))


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    sets = [{"synonyms": ["ship", "vessel", "craft"], "pos": "noun", "main_sense_of": ["ship", "vessel"]}]
    write_rows(data / "en/wordnet/all.jsonl.gz", sets)
    write_rows(data / "en/wordnet/antonyms.jsonl.gz", [{"word": "sink", "antonyms": ["swim"], "pos": "verb"}])
    write_rows(data / "ru/unused/all.jsonl.gz", [{"synonyms": ["конь", "лошадь"]}])
    (data / "zh/cilin").mkdir(parents=True)
    (data / "zh/cilin/cilin_ex.txt").write_text(
        "Aa01A01= 土豆 马铃薯\nAa01A02# 白菜 萝卜\n", encoding="utf-8"
    )
    return build_lexicon(data, ["en/wordnet", "zh/cilin"])


@pytest.mark.parametrize(
    ("language", "word", "other"),
    [
        ("en", "bought", "sold"),
        ("en", "rose", "fell"),
        ("en", "sank", "swam"),
        ("ru", "открою", "закрыла"),
        ("zh", "开", "关"),
    ],
)
def test_antonyms_hold_both_ways_and_for_irregular_forms(lexicon, language, word, other):
    assert stem(other, language) in lexicon.antonyms(stem(word, language))
    assert stem(word, language) in lexicon.antonyms(stem(other, language))
    assert stem(other, language) not in lexicon.synonyms(stem(word, language))


def test_only_main_senses_and_true_synonyms_of_the_named_sources_are_linked(lexicon):
    assert set(lexicon.synonyms("ship")) == {"vessel"}
    assert set(lexicon.synonyms("土豆")) == {"马铃薯"}
    assert not lexicon.synonyms("白菜")
    assert not lexicon.synonyms(stem("конь", "ru"))


def test_a_missing_thesaurus_is_named(tmp_path):
    with pytest.raises(CorpusError, match="wordnet is not a thesaurus"):
        build_lexicon(tmp_path, ["en/wordnet"])


@pytest.mark.parametrize(
    ("language", "sentence", "rewritten"),
    [
        ("en", "She bought a car.", "She purchased an automobile."),
        ("ru", "Она купила крупную партию.", "Она приобрела большую партию."),
        ("zh", "医生用电脑。", "大夫用计算机。"),
    ],
)
def test_synonyms_are_inflected_to_fit(tmp_path, language, sentence, rewritten):
    rewriter = Rewriter(tmp_path, [])
    assert rewriter.rewrite(sentence, language, 1, random.Random(0)) == rewritten
    assert rewriter.rewrite(sentence, language, 0, random.Random(0)) == sentence


def test_news_loses_its_repeats_and_is_read_up_to_a_limit(tmp_path):
    story = "The river rose overnight. Two bridges were closed. Nobody was hurt."
    write_rows(
        tmp_path / "en/news/all.jsonl.gz",
        [{"id": "a", "text": story, "group": "flood"}, {"id": "b", "text": story}],
    )
    assert [(article.id, article.language, article.group) for article in read_news(tmp_path, "en/news")] == [
        ("a", "en", "flood")
    ]
    sentences = news_sentences(tmp_path, "en/news", 2, seed=0, split=GroupSplit(test_share=0))
    assert [text.rstrip(".") for text in sentences] == ["The river rose overnight", "Two bridges were closed"]


def test_a_treebank_is_read_without_ranges_and_empty_nodes(tmp_path):
    lines = [
        "# text = Don't go",
        "1-2 Don't _ _ _ _ _ _ _ _",
        "1 Do do AUX _ Mood=Imp 3 aux _ _",
        "2 n't not PART _ _ 3 advmod _ _",
        "3 go _ VERB _ _ 0 root _ _",
        "3.1 go go VERB _ _ _ _ _ _",
    ]
    path = tmp_path / "train.conllu"
    path.write_text("\n".join(line.replace(" ", "\t") for line in lines))
    [tokens] = read_conllu(path)
    assert [(token.lemma, token.head, token.space_after) for token in tokens] == [
        ("do", 2, False),
        ("not", 2, True),
        ("go", -1, True),
    ]
    assert tokens[0].feats == {"Mood": "Imp"}
    path.write_text("1\tbroken\n")
    with pytest.raises(CorpusError, match="sentence 1: expected 10"):
        read_conllu(path)
