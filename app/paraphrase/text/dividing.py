"""Over-long sentences, and text without punctuation, cut into parts that the models can read."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

import regex

from paraphrase.options import Language
from paraphrase.text import chinese
from paraphrase.text.breaking import UNSPACED
from paraphrase.text.languages import BUILT_IN

# Sizes are generous guesses at word pieces: two or more for a word, one for any other character.
MAX_SIZE = 120
_WORD_SIZE = 2
_LETTERS_A_PIECE = 3.5
_SHORTEST_PART = 8  # in units

_ATTACHED = r"[\p{M}\p{Emoji_Modifier}\U000e0020-\U000e007f]|\u200d\S"
_BUILT_IN_UNIT, _OTHER_UNIT = (
    regex.compile(
        rf"""(?: (?<!{letter})({letter}{{1,20}}+)(?!{letter})
            | (\p{{Regional_Indicator}}{{2}} | \S(?:{_ATTACHED}){{0,8}})
        )(\s*)""",
        regex.VERBOSE | regex.V1,
    )
    for letter in ("[A-Za-zа-яА-Я]", rf"[[\p{{L}}\p{{M}}]--[{UNSPACED}]]")
)
_GAP = r"(?:(?<=\s)|(?=\p{Han})|(?<=\p{Han}\p{P}))"
# Where to cut, best first.
_PLACES = [
    regex.compile(place)
    for place in (
        rf"(?<=[;:.?!。]\s*){_GAP}",
        rf"(?<=[,、—–،]\s*){_GAP}|(?<=\p{{Han}}\s+)(?=\p{{Han}})",
        r"(?<=\s)(?=(?:and|but|because|while|which|when|и|но|а|что|когда|если)\s)|(?=但是|因为|所以|而且|如果)",
        r"(?<=\s)|(?=\p{Han})",
    )
]
_HAN_AROUND = regex.compile(r"(?<=(\p{Han}{1,6}))\p{Han}{1,6}")


def _size(word: str, other: str, gap: str) -> float:
    if word:
        return max(_WORD_SIZE, len(word) / _LETTERS_A_PIECE)
    return len(other) + (bool(gap) and other.isalnum())


def _best_cut(text: str, offsets: list[int], choices: range, aim: int) -> int:
    nearest_first = sorted(choices, key=lambda unit: abs(unit - aim))
    for place in _PLACES:
        for unit in nearest_first:
            if place.match(text, offsets[unit]):
                return unit
    return nearest_first[0]


def _into_word(text: str, position: int) -> int:
    """How many characters of a Chinese word lie before this position."""
    around = _HAN_AROUND.match(text, position)
    if not around:
        return 0
    ends = accumulate(map(len, chinese.segment(around[1] + around[0])), initial=0)
    return min(len(around[1]) - end for end in ends if end <= len(around[1]))


def divide(text: str, language: Language) -> Iterator[tuple[int, int]]:
    """Cut at a clause mark, else between words, else anywhere. The text has no outer spaces."""
    if len(text) <= MAX_SIZE:
        yield 0, len(text)
        return
    units = (_BUILT_IN_UNIT if language in BUILT_IN else _OTHER_UNIT).findall(text)
    offsets = [0, *accumulate(sum(map(len, unit)) for unit in units)]
    sizes = [0.0, *accumulate(_size(*unit) for unit in units)]
    cuts = [0]
    while (last := bisect_right(sizes, sizes[cuts[-1]] + MAX_SIZE) - 1) < len(units):
        first = cuts[-1]
        earliest = first + 1 + (last - first) // 3
        latest = max(earliest, min(last, len(units) - _SHORTEST_PART))
        cut = _best_cut(text, offsets, range(earliest, latest + 1), aim=(first + len(units)) // 2)
        cuts.append(max(first + 1, cut - _into_word(text, offsets[cut])))
    yield from pairwise([*(offsets[cut] for cut in cuts), len(text)])
