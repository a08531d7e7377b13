from dataclasses import replace

import numpy as np
import pytest

from paraphrase import Detector
from paraphrase.cache import MemoryCache
from paraphrase.errors import InputError
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase.text.reading import read_sentence
from support.tiny_languages import install_languages

KOREAN = "주문한 물건이 아직 도착하지 않았습니다."
GERMAN = "Der Schaden ist leider nicht versichert."


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return install_languages(tmp_path_factory.mktemp("languages"))


@pytest.fixture(scope="module")
def models(downloads):
    return Models(Bundle(), Runtime(), downloads=downloads)


@pytest.fixture(scope="module")
def multilingual(downloads):
    with Detector(device="cpu", downloads=downloads) as detector:
        yield detector


def sentence(text, language):
    return read_sentence(text, language=language).sentence


def codes(verdict):
    return [warning.code for warning in verdict.warnings]


def test_downloaded_rows_go_through_the_bundles_own_layers(models):
    english, german = sentence("the dog is not", "en"), sentence("the Hund is nicht", "de")
    own, fed, again = models.context_encoder.encode([english, german, english])
    assert np.array_equal(own.pooled, fed.pooled)
    assert np.array_equal(own.words, fed.words)
    assert np.array_equal(own.words, again.words)


def test_a_padded_batch_may_mix_the_two_word_tables(models, downloads):
    mixed = [sentence(GERMAN, "de"), sentence("A dog", "en"), sentence("Hund", "de"), sentence(KOREAN, "ko")]
    batched = Models(models.bundle, Runtime(batched=True), downloads=downloads).context_encoder.encode(mixed)
    for one, other in zip(models.context_encoder.encode(mixed), batched, strict=True):
        assert one.words.shape == other.words.shape
        assert one.embedding @ other.embedding > 0.99


def test_a_word_that_the_bundle_lacks_lies_near_its_translation(models):
    vectors = models.word_vectors
    dog, damage = vectors.embed(sentence("Hund Schaden", "de"))
    assert dog @ vectors.vector("dog") > dog @ vectors.vector("damage") + 0.2
    assert damage @ vectors.vector("damage") > damage @ vectors.vector("dog") + 0.2
    common, rare = vectors.weights(sentence("die Zwetschgenkuchen", "de"))
    assert common < 0.4 < 0.7 < rare


def test_cache_entries_made_without_the_download_are_not_used_with_it(models):
    cache, german = MemoryCache(2**20), [sentence(GERMAN, "de")]
    plain = Models(models.bundle, Runtime())
    before, after = (Encodings(each, cache, german, ["states"]).states(german)[0] for each in (plain, models))
    assert not np.array_equal(before.pooled, after.pooled)
    assert plain.origin("states", "ru") == models.origin("states", "ru") == models.states_origin


def test_a_bundle_of_another_encoder_does_not_take_the_download(downloads):
    bundle = Bundle()
    bundle.manifest.recipe["base_model"] = "makers/another"
    coverage = Models(bundle, Runtime(), downloads=downloads).coverage
    assert coverage.languages == ["en", "zh", "ru"]
    assert "download" not in coverage.warnings([sentence(GERMAN, "de")], "text")[0].message


def test_length_is_counted_in_the_pieces_that_are_read(models):
    long = sentence("versichert " * 200, "de")
    assert not models.is_too_long(long)
    assert models.is_too_long(replace(long, language="en"))


@pytest.mark.parametrize(
    "pair",
    [
        ("The damage is covered.", "Insurance pays for the damage."),
        ("这个损失有保险", "保险会赔偿这个损失"),
        ("Ущерб застрахован.", "The damage is not covered."),
        ("Charles de Gaulle", "git rebase --onto main"),
    ],
)
def test_the_built_in_languages_do_not_depend_on_the_download(detector, multilingual, pair):
    assert detector.compare(*pair, explain=True) == multilingual.compare(*pair, explain=True)


def test_without_the_download_a_text_is_refused_or_warned_of_with_the_command(detector):
    for compare in (detector.compare, detector.compare_articles):
        with pytest.raises(
            InputError, match=r"text_b is in Korean.*paraphrase download languages"
        ) as refusal:
            compare("The order is late.", KOREAN)
        assert refusal.value.code == "unsupported_language"
        (warning,) = compare(GERMAN, "The damage is not covered.").warnings
        assert "paraphrase download languages" in warning.message


def test_with_it_sentences_articles_and_mining_are_served(multilingual):
    verdict = multilingual.compare(KOREAN, GERMAN, explain=True)
    assert (verdict.language, codes(verdict)) == ("mixed", [])
    first, second = "注文した商品はまだ届いていません。", "明日の会議は午後三時に始まります。"
    article = multilingual.compare_articles(first + second, second + first, explain=True)
    assert (article.language, article.is_paraphrase) == ("ja", True)
    train = "Wann fährt morgen früh der nächste Zug von Hamburg nach Berlin?"
    mined = multilingual.mine([KOREAN, GERMAN, train, KOREAN[:-1]])
    assert [(pair.index_a, pair.index_b) for pair in mined.pairs] == [(0, 3)]


def test_with_it_what_is_unmeasured_or_unknown_is_said_to_be(multilingual):
    def warned(text, **options):
        return codes(multilingual.compare(text, "The train is late.", **options))

    assert warned("မနက်ဖြန် မိုးရွာမယ်") == ["language_not_measured"]
    assert warned("Бүгін ауа райы жақсы.") == ["unsupported_language_suspected"]
    assert warned(GERMAN, model="wurae") == ["unsupported_language_suspected"]
    assert warned(GERMAN, language="en") == ["unsupported_language_suspected"]
    with pytest.raises(InputError, match="Tamil, which the models do not know"):
        warned("நான் வீட்டுக்கு போகிறேன்")
