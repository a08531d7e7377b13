"""Chinese."""

from paraphrase.text import chinese
from paraphrase.text.languages.profile import Profile, Stanza
from paraphrase.text.languages.stemming import is_cyrillic, stem_by_script
from paraphrase.text.numerals import chinese as numerals


def _stem(key: str) -> str:
    return stem_by_script(key) if key.isascii() or is_cyrillic(key) else key


PROFILE = Profile(
    code="zh",
    decimal_comma=False,
    day_first=False,
    stem=_stem,
    find_numbers=numerals.find_numbers,
    is_numeral=numerals.is_numeral,
    is_negation=chinese.is_negation,
    function_words=chinese.FUNCTION_WORDS,
    has_spaces=False,
    stanza=Stanza("zh-hans", "tokenize,pos,constituency"),
)
