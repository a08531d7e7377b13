"""The built-in language whose script a text is mainly in."""

import regex

from paraphrase.options import Language
from paraphrase.text.languages import profile_of

_LATIN_WORD = regex.compile(r"\p{Latin}+")
_CYRILLIC_WORD = regex.compile(r"\p{Cyrillic}+")
_HAN = regex.compile(r"\p{Han}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
ONLY_CHINESE = regex.compile(r"[么吗呢这们啊哪你很]|是(?![非正])")
_HANGUL = regex.compile(r"\p{Hangul}")
# A Greek letter on its own is a symbol, as in "α = 5".
_OTHER_WORD = regex.compile(
    r"\p{Greek}{2,}|[\p{L}--[\p{Latin}\p{Cyrillic}\p{Han}\p{Greek}\p{Common}]]+", regex.V1
)
_JAPANESE_KANA_SHARE = 0.25
_FUNCTION_WORDS = profile_of("en").function_words


def _english_weight(word: str) -> float:
    """Brand names turn up in any language; "the" and "is" do not."""
    if len(word) > 1 and word.lower() in _FUNCTION_WORDS:
        return 2
    return 0.8 if word.islower() and len(word) > 1 else 0.3


def detect_language(text: str, default: Language = "en") -> Language | None:
    """None for another script, and `default` for a text without letters."""
    if text.isascii():
        return "en" if _LATIN_WORD.search(text) else default
    han = len(_HAN.findall(text))
    other = 0.0
    if other_words := _OTHER_WORD.findall(text):
        kana = len(_KANA.findall(text))
        other = 0.3 * (sum(map(len, other_words)) + kana + len(_HANGUL.findall(text)))
        is_chinese = 8 * len(ONLY_CHINESE.findall(text)) >= kana
        if kana > 1 and kana >= _JAPANESE_KANA_SHARE * (kana + han) and not is_chinese:
            other, han = other + han, 0
    weights: dict[Language | None, float] = {
        "zh": han,
        "ru": 1.7 * len(_CYRILLIC_WORD.findall(text)),
        "en": sum(map(_english_weight, _LATIN_WORD.findall(text))),
        None: other,
    }
    language = max(weights, key=weights.__getitem__)
    return language if weights[language] else default
