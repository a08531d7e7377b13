"""Korean. Its Chinese numerals sound like common particles, so only the native ones are read."""

from babel import Locale

from paraphrase.text.languages.default import default_profile
from paraphrase.text.numerals.by_locale import LocaleNumerals

PROFILE = default_profile(
    "ko", LocaleNumerals(Locale("ko"), ("cardinal-native", "cardinal-native-attributive"), {"백": 100})
)
