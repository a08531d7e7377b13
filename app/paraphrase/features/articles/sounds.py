"""Names by their consonants, so that Шульман meets Schulman."""

import re

_FROM_CYRILLIC = str.maketrans("бвгджзклмнпрстфхцчшщ", "bvgdzzklmnprstfhssss")
_SPELLINGS = {
    "sch": "s",
    "sh": "s",
    "tch": "s",
    "ch": "s",
    "ts": "s",
    "tz": "s",
    "ph": "f",
    "x": "ks",
    "dz": "z",
}
_SPELLING = re.compile("|".join(_SPELLINGS))
_SOFT_C = re.compile("c(?=[eiy])")
# Letters that transcriptions trade for one another. H and W are dropped: Russian spells them in many ways.
_MERGED = str.maketrans("cqjz", "kkss")
_CONSONANT = re.compile("[bdfgklmnprstv]")
_LEAST_CONSONANTS = 3
_MOST_CONSONANTS = 4  # what follows may be a case ending


def sound_of(key: str) -> str | None:
    """None for a word with too few consonants to tell it from others."""
    latin = _SPELLING.sub(lambda match: _SPELLINGS[match[0]], key.translate(_FROM_CYRILLIC))
    consonants = "".join(_CONSONANT.findall(_SOFT_C.sub("s", latin).translate(_MERGED)))
    single = re.sub(r"(.)\1+", r"\1", consonants)
    return single[:_MOST_CONSONANTS] if len(single) >= _LEAST_CONSONANTS else None
