"""The profile of a language that has no file: Unicode's locale data, and no word lists."""

from babel import Locale, localedata

from paraphrase.text.languages.profile import Profile
from paraphrase.text.languages.stemming import stemmer_of
from paraphrase.text.numerals.by_locale import LocaleNumerals


def default_profile(code: str, numerals: LocaleNumerals | None = None) -> Profile:
    locale = Locale(code if localedata.exists(code) else "root")
    numerals = numerals or LocaleNumerals(locale)
    date = locale.date_formats["short"].pattern
    return Profile(
        code=code,
        decimal_comma=numerals.decimal_comma,
        day_first=date.index("d") < date.index("M"),
        stem=stemmer_of(code),
        find_numbers=numerals.find_numbers,
        is_numeral=numerals.spells,
    )
