"""The profile of a language that has no file: Unicode's locale data, and no word lists."""

from functools import partial

import regex
from babel import Locale, localedata

from paraphrase.text.languages.profile import Profile
from paraphrase.text.languages.stemming import stemmer_of
from paraphrase.text.numerals import spaced
from paraphrase.text.numerals.digits import DECIMAL_POINT
from paraphrase.text.numerals.tables import Numerals

_DECIMAL_COMMA = regex.compile(r"(?P<whole>[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:[,.](?P<fraction>\d+))?")
_NEVER = regex.compile(r"(?!)")


def default_profile(code: str) -> Profile:
    locale = Locale(code if localedata.exists(code) else "root")
    decimal_comma = locale.number_symbols["latn"]["decimal"] == ","
    date = locale.date_formats["short"].pattern
    figure = _DECIMAL_COMMA if decimal_comma else DECIMAL_POINT
    numerals = Numerals({}, {}, {}, {}, figure, afternoon=_NEVER, idiom=_NEVER)
    return Profile(
        code=code,
        decimal_comma=decimal_comma,
        day_first=date.index("d") < date.index("M"),
        stem=stemmer_of(code),
        find_numbers=partial(spaced.find_numbers, numerals=numerals),
    )
