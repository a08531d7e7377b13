"""Language profiles. A file here that is named by a language's code, and holds a `PROFILE`, is its own."""

import importlib
import pkgutil
from functools import cache

from paraphrase.options import Language
from paraphrase.text.languages.profile import Profile
from paraphrase.text.wordlist import word_set

# The bundle reads these with no download. Each turns up in texts of the others, and is read there too.
BUILT_IN: tuple[Language, ...] = ("en", "zh", "ru")
# Those that the encoder's makers trained it on.
ENCODER_LANGUAGES = word_set("""
    ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb nl
    pl pt ro ru sk sl sq sr sv th tr uk ur vi zh
""")
WITH_A_FILE = tuple(module.name for module in pkgutil.iter_modules(__path__) if len(module.name) == 2)


@cache
def profile_of(language: Language) -> Profile:
    if language in WITH_A_FILE:
        return importlib.import_module(f"{__name__}.{language}").PROFILE
    from paraphrase.text.languages.default import default_profile  # the built-in three need no locale data

    return default_profile(language)


@cache
def name_of(language: Language) -> str | None:
    """In English. None for a code that is no language's."""
    from babel import Locale

    return Locale("en").languages.get(language)


@cache
def profiles_within(language: Language) -> tuple[Profile, ...]:
    """The profiles whose words are known in a text of this language."""
    return tuple(map(profile_of, BUILT_IN if language in BUILT_IN else (language,)))
