import json
import logging
import os
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from paraphrase import Detector
from paraphrase.errors import InputError, SetupError
from paraphrase.syntax.stanza_parser import StanzaParser
from paraphrase.syntax.tree import Tree
from paraphrase.text.sentence import Sentence, Word

stanza = pytest.importorskip("stanza", reason="the stanza extra is not installed")

from stanza.models.constituency.lstm_model import LSTMModel  # noqa: E402

from support import tiny_stanza  # noqa: E402

TOY_SENTENCES = ["the old dog saw a big cat .", "a fox chased the bird .", "a big red bird found the fox ."]


def sentence(text, language="en"):
    words = (Word(m[0].lower(), m[0].lower(), "word", *m.span()) for m in re.finditer(r"[^ ]+", text))
    return Sentence(text, language, tuple(words), ())


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    tiny_stanza.train(folder)
    return folder


@pytest.fixture(scope="module")
def parser(models, tmp_path_factory):
    folder = tmp_path_factory.mktemp("resources")
    tiny_stanza.install(models, folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STANZA_RESOURCES_DIR", str(folder))
        return StanzaParser()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    return tmp_path


@pytest.fixture
def documents(monkeypatch):
    """What Stanza itself returned, one document a call."""
    seen, process = [], stanza.Pipeline.process

    def record(*args):
        seen.append(process(*args))
        return seen[-1]

    monkeypatch.setattr(stanza.Pipeline, "process", record)
    return seen


def constituent_spans(node, start=0):
    yield start, start + len(node)
    if not node.is_preterminal():
        for child in node.children:
            yield from constituent_spans(child, start)
            start += len(child)


def descendants(words, head):
    return [head, *(below for word in words if word.head == head for below in descendants(words, word.id))]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_constituent_is_a_phrase_of_the_tree(parser, documents, language):
    trees = parser.parse([sentence(text, language) for text in TOY_SENTENCES])

    for tree, parsed in zip(trees, documents[0].sentences, strict=True):
        spans = set(constituent_spans(parsed.constituency))
        assert len(spans) > tree.n_words + 1, "a flat parse would prove nothing"
        assert spans <= set(tree.spans())


def test_in_russian_every_head_with_its_dependents_is_a_phrase(parser, documents):
    trees = parser.parse([sentence(text, "ru") for text in TOY_SENTENCES])

    for tree, parsed in zip(trees, documents[0].sentences, strict=True):
        families = [descendants(parsed.words, word.id) for word in parsed.words]
        spans = {(min(family) - 1, max(family)) for family in families}
        assert any(1 < end - start < tree.n_words for start, end in spans), "a flat parse would prove nothing"
        assert spans <= set(tree.spans())


def test_stanza_reads_the_words_as_written(parser, documents):
    parser.parse([sentence("The Dog can't See NASA")])

    assert [word.text for word in documents[0].sentences[0].words] == ["The", "Dog", "can't", "See", "NASA"]


@pytest.mark.parametrize("language", ["en", "zh", "ru"])
def test_a_tree_covers_exactly_the_words(parser, language, caplog):
    texts = [
        "dog",
        "_",
        "( ) -LRB- | # = !!! <PAD> 👍",
        "1\u00a0000 m",
        "今天 下雨 。",
        "Шёл снег",
        "the dog saw " * 25,
    ]
    sentences = [sentence(text, language) for text in texts]

    trees = parser.parse(sentences)

    assert [tree.spans()[-1] for tree in trees] == [(0, len(each.words)) for each in sentences]
    assert not caplog.records


def test_no_sentences_give_no_trees(parser):
    assert parser.parse([]) == []


def test_mixed_languages_are_batched_and_come_back_in_order(parser, documents):
    distinct = [sentence(text, language) for text in TOY_SENTENCES for language in ("ru", "en")]
    alone = [parser.parse([each])[0] for each in distinct]
    documents.clear()

    assert parser.parse(distinct * 20) == alone * 20
    assert [len(document.sentences) for document in documents] == [50, 10, 50, 10]


def test_threads_take_turns_and_get_their_own_trees(parser, monkeypatch):
    batches = [[sentence(text)] for text in TOY_SENTENCES] * 4
    expected = [parser.parse(batch) for batch in batches]
    inside, crowds, process = [], [], stanza.Pipeline.process

    def count_callers(*args):
        inside.append(None)
        document = process(*args)
        crowds.append(len(inside))
        inside.pop()
        return document

    monkeypatch.setattr(stanza.Pipeline, "process", count_callers)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(parser.parse, batches)) == expected
    assert set(crowds) == {1}


def test_a_sentence_that_stanza_gives_up_on_spoils_no_other_and_is_not_logged(parser, monkeypatch, caplog):
    others = [sentence(text) for text in TOY_SENTENCES]
    expected = parser.parse(others)
    stuck = sentence("my secret password is hunter2")
    predict = LSTMModel.predict

    def find_no_move(model, states, **options):
        scores, moves, totals = predict(model, states, **options)
        lengths = [state.sentence_length for state in states]
        return scores, [None if n == 5 else move for n, move in zip(lengths, moves, strict=True)], totals

    monkeypatch.setattr(LSTMModel, "predict", find_no_move)
    with caplog.at_level(logging.DEBUG):
        trees = parser.parse([others[0], stuck, *others[1:]])

    assert trees == [expected[0], Tree.right_branching(5), *expected[1:]]
    assert "found no tree" in caplog.text
    assert "secret" not in caplog.text


def test_loading_and_parsing_are_silent_and_offline(models, folder, monkeypatch, capfd, caplog):
    tiny_stanza.install(models, folder)
    lookups = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **options: lookups.append(args) or [])
    capfd.readouterr()

    with caplog.at_level(logging.DEBUG):
        StanzaParser().parse([sentence("a dog", language) for language in ("en", "zh", "ru")])

    assert (lookups, caplog.text, tuple(capfd.readouterr())) == ([], "", ("", ""))


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "stanza.resources.common", None)

    with pytest.raises(SetupError, match=r"pip install 'paraphrase\[stanza\]'$"):
        StanzaParser()


@pytest.mark.parametrize("has_index", [False, True])
def test_no_model_at_all_gives_the_download_command(models, folder, has_index):
    if has_index:
        tiny_stanza.install(models, folder, languages=[])

    with pytest.raises(SetupError) as raised:
        StanzaParser()

    message = str(raised.value)
    assert str(folder) in message and "\n" not in message
    assert re.findall(r"stanza\.download\('([\w-]+)'", message) == ["en", "zh-hans", "ru"]


@pytest.mark.parametrize("lost", ["language", "index entry", "depparse/tiny.pt", "pretrain/tiny.pt"])
def test_a_missing_language_is_refused_and_the_others_work(models, folder, lost):
    tiny_stanza.install(models, folder, languages=["en"] if lost == "language" else ["en", "ru"])
    if lost == "index entry":
        index = folder / "resources.json"
        index.write_text(json.dumps({"en": json.loads(index.read_text())["en"]}))
    elif lost != "language":
        (folder / "ru" / lost).unlink()
    parser = StanzaParser()

    with pytest.raises(InputError) as raised:
        parser.parse([sentence("a dog"), sentence("Шёл снег", "ru")])

    assert raised.value.code == "unsupported_language"
    assert raised.value.detail.endswith(
        """python -c "import stanza; stanza.download('ru', processors='tokenize,pos,lemma,depparse')\""""
    )
    assert str(folder) not in raised.value.detail
    assert parser.parse([sentence("a dog")]) == [Tree(((0, 1),))]


@pytest.mark.parametrize("damaged", ["resources.json", "en/constituency/tiny.pt"])
def test_a_damaged_file_stops_start_up(models, folder, damaged):
    tiny_stanza.install(models, folder)
    os.truncate(folder / damaged, 100)

    with pytest.raises(SetupError, match=r"^Stanza's en models .* cannot be loaded .*stanza\.download\('en'"):
        StanzaParser()


def test_a_detector_compares_with_stanzas_trees(models, folder, documents):
    tiny_stanza.install(models, folder)
    pairs = [
        ("The old dog saw a big cat.", "The old dog saw a large cat."),
        ("今天下午会下大雨。", "今天下午将会下大雨。"),
        ("Завтра в городе будет снег.", "В городе завтра будет снег."),
        ("The old dog saw a big cat.", "Interest rates rose again in March."),
    ]

    with Detector(parser="stanza", device="cpu") as detector:
        *same, different = detector.compare_many(pairs, model="wurae")
        assert detector.info()["parser"] == "stanza"

    assert [verdict.language for verdict in same] == ["en", "zh", "ru"]
    assert all(verdict.is_paraphrase for verdict in same) and not different.is_paraphrase
    parsed = {word.text for document in documents for word in document.iter_words()}
    assert {"dog", "大雨", "снег", "March"} <= parsed


def test_start_up_warns_when_the_parser_is_not_the_bundles(models, folder, caplog):
    tiny_stanza.install(models, folder, languages=["en"])

    Detector(parser="builtin", device="cpu").close()
    assert not caplog.records
    Detector(parser="stanza", device="cpu").close()

    [record] = caplog.records
    assert (record.name, record.levelno) == ("paraphrase", logging.WARNING)
    assert "trained with the builtin parser" in record.getMessage()


def test_a_detector_refuses_only_the_pairs_in_a_missing_language(models, folder):
    tiny_stanza.install(models, folder, languages=["ru"])
    pairs = [("A dog barked.", "A cat hid."), ("Шёл снег.", "Падал снег.")]

    with Detector(parser="stanza", device="cpu") as detector:
        refusal, verdict = detector.compare_many(pairs, return_errors=True)

    assert refusal.code == "unsupported_language" and "stanza.download('en'" in refusal.detail
    assert verdict.language == "ru"


def test_warming_up_passes_over_missing_languages(models, folder, documents):
    tiny_stanza.install(models, folder, languages=["ru"])

    with Detector(parser="stanza", device="cpu") as detector:
        detector.warm_up()

    assert documents, "Russian comes last, and is still warmed up"
