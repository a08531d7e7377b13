import gzip

import pytest

from paraphrase.errors import SetupError
from paraphrase.text.lexicon import Lexicon


def test_a_saved_lexicon_gives_the_same_links():
    saved = Lexicon({"big": {"larg", "huge"}, "医生": {"大夫"}}, {"откр": {"закр"}}).to_bytes()
    lexicon = Lexicon.from_bytes(saved)
    assert set(lexicon.synonyms("big")) == {"huge", "larg"}
    assert set(lexicon.synonyms("医生")) == {"大夫"}
    assert set(lexicon.antonyms("откр")) == {"закр"}
    assert not lexicon.antonyms("big")


def test_a_part_of_a_synonym_is_not_a_synonym():
    assert "arg" not in Lexicon({"big": {"larg"}}, {}).synonyms("big")


def test_the_bytes_do_not_depend_on_the_order_of_entries():
    first = Lexicon({"a": ["b", "c"], "d": ["e"]}, {})
    second = Lexicon({"d": ["e"], "a": ["c", "b"]}, {})
    assert first.to_bytes() == second.to_bytes()


@pytest.mark.parametrize(
    "content", [b"", b"not gzip", Lexicon.empty().to_bytes()[:-6], gzip.compress(b"[]"), gzip.compress(b"{}")]
)
def test_damaged_bytes_are_refused(content):
    with pytest.raises(SetupError, match="lexicon is damaged"):
        Lexicon.from_bytes(content)
