"""Language profiles. A file here that is named by a language's code, and holds a `PROFILE`, is its own."""

import importlib
import pkgutil
from functools import cache

from paraphrase.options import Language
from paraphrase.text.languages.profile import Profile

# The bundle reads these with no download. Each turns up in texts of the others, and is read there too.
BUILT_IN: tuple[Language, ...] = ("en", "zh", "ru")
WITH_A_FILE = tuple(module.name for module in pkgutil.iter_modules(__path__) if len(module.name) == 2)


@cache
def profile_of(language: Language) -> Profile:
    if language in WITH_A_FILE:
        return importlib.import_module(f"{__name__}.{language}").PROFILE
    from paraphrase.text.languages.default import default_profile  # the built-in three need no locale data

    return default_profile(language)


@cache
def profiles_within(language: Language) -> tuple[Profile, ...]:
    """The profiles whose words are known in a text of this language."""
    return tuple(map(profile_of, BUILT_IN if language in BUILT_IN else (language,)))
