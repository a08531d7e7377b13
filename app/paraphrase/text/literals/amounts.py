"""Numbers and fractions with their units, and how often something happens."""

import unicodedata
from collections.abc import Iterator, Sequence

import regex

from paraphrase.text.literals.literal import Literal
from paraphrase.text.measures import PERIODS, UNITS, Measure
from paraphrase.text.sentence import Number, Sentence
from paraphrase.text.words import stem

_WHOLE = Measure("percent", 100)
_LONGEST_HAN_UNIT = 4
_UNIT_WORD = regex.compile(
    r"(?i)[ -]?(?:degrees? |градус\w* |°(?=[cf]))?(per cent|km/h|км/ч|[^\W\d_]+|[%$€£₽])"
)
_HAN = regex.compile(r"\p{Han}")
_SIGN_BEFORE = regex.compile(r"(?<=([$€£₽]))")
_COMPOUND_GAP = regex.compile(r",? (?:and |и )?|零?")
_AND_A_HALF = regex.compile(r"(?i) and a half\b|半")

_PARTS = {
    2: "half halves", 3: "third thirds треть трети третей", 5: "fifth fifths пятых", 8: "eighth eighths",
    4: "quarter quarters fourth fourths четверть четверти четвертей", 6: "sixth sixths",
    10: "tenth tenths десятых",
}  # fmt: skip
_PART_OF = {word: parts for parts, words in _PARTS.items() for word in words.split()}
_FRACTION = regex.compile(
    r"""(?ix)
    (?<![\d/.,])(?:(?P<whole>\d{1,9})[ ]?)?(?P<glyph>[¼-¾⅐-⅞])
    | (?<![\d/.,])(?:(?P<whole>\d{1,9})[ ])?(?P<over>\d\d?)[/⁄∕](?P<under>[1-9]\d?)(?![\d/])
    | (?P<over>[⁰¹²³⁴-⁹]{1,2})[/⁄](?P<under>[₁-₉][₀-₉]?)
    | (?P<under>[二三四五六七八九十])分之(?P<over>[一二三四五六七八九])
    | (?<!and[ ](?:a[ ])?)(?P<article>\ban?[ ])?\b(?P<part>\L<parts>)\b(?P<of>[ ]of)?(?:[ ]an?(?=[ ]))?
    | \b(?P<half>половин[аеуы]\b|пол-?(?=часа|года|месяца|минуты|суток|дня|литра|кило|метра))
    | (?P<half>一半|(?P<whole>一)个半|(?<![点个年天一两])半)
    """,
    parts=_PART_OF,
)
_SIGN_OF_FRACTION = regex.compile("[¼-¾⅐-⅞/⁄∕半]|分之|[Пп]ол")
_POWER = regex.compile("[⁰¹²³⁴-⁹]{1,2}")
_ONE_UNIT = regex.compile(
    r"(?i)\ban?(?= (?!second))|\b(?<=через |за |на |целый |целую )(?=[а-я])|一(?=个?[小钟星礼月])"
)
_EVERY = regex.compile(
    r"(?i)\b(?:every|each|per|кажд\w+|раз в)(?: (?P<other>other))?(?= )|每隔?|(?<=\d|\w{2})/(?=[a-zа-я]{2})"
    r"|(?P<after_amount>\b(?:an?|в)(?= ))|\b(?P<adverb>\L<adverbs>)\b",
    adverbs=PERIODS,
)
_TIMES_BEFORE = regex.compile(
    r"(?ir)(?:(?P<once>\bonce|\bраз)|(?P<twice>twice|[вр]ажды|трижды)| ?(?:times?|x|раза?)) ?$"
)
_TIMES_AFTER = regex.compile(r"\p{Han}{0,3}?(?:(?P<once>一)|(?P<count>[\d两二三四五六七八九十]+))[次遍回]")


def may_hold_fraction(text: str, keys: set[str]) -> bool:
    return not _PART_OF.keys().isdisjoint(keys) or bool(_SIGN_OF_FRACTION.search(text))


def find_fractions(sentence: Sentence) -> Iterator[Literal]:
    text, numbers = sentence.text, sentence.numbers
    for match in _FRACTION.finditer(text):
        (start, end), figures, is_weak = match.span(), frozenset[float](), False
        if match["glyph"]:
            value = int(match["whole"] or 0) + unicodedata.numeric(match["glyph"])
        elif match["over"]:
            over, under = _digits(match["over"]), _digits(match["under"])
            if over >= under:
                continue
            value, figures = int(match["whole"] or 0) + over / under, frozenset({over, under})
        elif match["half"]:
            value, is_weak = 0.5 + bool(match["whole"]), True
        else:
            word = match["part"].lower()
            count = next((each for each in numbers if each.end + 1 == match.start("part")), None)
            inside = any(each.start <= start and each.end > match.end("part") for each in numbers)
            is_part = match["article"] and (match["of"] or end == len(text) or _unit_at(sentence, end))
            if inside or (word == "half" and any(each.start < start < each.end for each in numbers)):
                continue
            if count and count.value < _PART_OF[word] and (count.value == 1 or word[-1] in "sих"):
                value, start, figures = count.value / _PART_OF[word], count.start, frozenset({count.value})
            elif is_part or word in ("half", "треть", "трети", "четверть", "четверти"):
                value, is_weak = 1 / _PART_OF[word], True
            else:
                continue
        unit, unit_end = _unit_at(sentence, end) or (_WHOLE, match.end("part") if match["part"] else end)
        if unit is not _WHOLE or match[0] != "半":
            yield Literal("amount", value, start, unit_end, unit, figures, is_weak and unit is _WHOLE)


def find_rates(sentence: Sentence) -> Iterator[Literal]:
    """Each as its period, so that twice a day is every twelve hours."""
    text, numbers = sentence.text, sentence.numbers
    for match in _EVERY.finditer(text):
        start, end = match.span()
        count = next((each for each in numbers if each.start == end + text.startswith(" ", end)), None)
        if match["adverb"]:
            unit, period = PERIODS[match["adverb"].lower()], 1.0
        elif (found := _unit_at(sentence, count.end if count else end)) and found[0].is_time:
            (unit, end), period = found, count.value if count else 2 if match["other"] else 1
        else:
            continue
        said = _TIMES_BEFORE.search(text, 0, start)
        times = next(
            (each for each in numbers if said and each.end in (said.start(), said.end("twice"))), None
        )
        if times and times.value > 0:
            period, start = period / times.value, times.start
        elif said and said["once"]:
            start = said.start()
        elif after := _TIMES_AFTER.match(text, end):
            times = next((each for each in numbers if each.end == after.end() - 1), None)
            period, end = period / ((times and times.value) or 1), after.end()
        elif match["after_amount"] and (count or not any(0 < start - each.end <= 12 for each in numbers)):
            continue
        yield Literal("rate", period, start, end, unit, is_weak=start == match.start() and not count)


def find_amounts(sentence: Sentence, numbers: Sequence[Number]) -> list[Literal]:
    """`numbers` are those that no other literal has taken."""
    text = sentence.text
    amounts = [_with_unit(sentence, number) for number in numbers]
    for match in _ONE_UNIT.finditer(text):
        is_free = not any(each.overlaps(match.start(), match.end() + 2) for each in amounts)
        if is_free and (found := _unit_at(sentence, match.end())):
            amounts.append(Literal("amount", 1.0, match.start(), found[1], found[0], is_weak=True))
    joined: list[Literal] = []
    for amount in sorted(amounts, key=lambda each: each.start):
        if amount.unit and (half := _AND_A_HALF.match(text, amount.end)):
            amount = amount._replace(value=amount.value + 0.5, end=half.end(), is_weak=False)
        last = joined[-1] if joined else None
        if (
            last
            and last.unit
            and amount.unit
            and last.unit.dimension == amount.unit.dimension
            and amount.value * amount.unit.size < last.unit.size
            and _COMPOUND_GAP.fullmatch(text, last.end, amount.start)
        ):
            value = last.value + amount.value * amount.unit.size / last.unit.size
            figures = frozenset({last.value, amount.value})
            joined[-1] = last._replace(value=value, end=amount.end, figures=figures, is_weak=False)
        else:
            joined.append(amount)
    return joined


def _with_unit(sentence: Sentence, number: Number) -> Literal:
    text, (value, start, end) = sentence.text, number
    unit = None
    if power := _POWER.match(text, end):
        value, end = value ** _digits(power[0]) if 0 < abs(value) < 1000 else value, power.end()
    if "百分之" in text[start:end]:
        unit = UNITS["%"]
    elif sign := _SIGN_BEFORE.match(text, start + 2 * (text[start] == "-")):
        unit, start = UNITS[sign[1]], min(start, sign.start(1))
    elif found := _unit_at(sentence, end + 2 * text.startswith("个半", end)):
        value += 0.5 * text.startswith("个半", end)
        unit, end = found
    return Literal("amount", value, start, end, unit)


def _unit_at(sentence: Sentence, position: int) -> tuple[Measure, int] | None:
    """The unit that starts here, and where it ends."""
    text = sentence.text
    if _HAN.match(text, position):
        for start in (position, position + text.startswith("个", position)):
            for end in range(min(len(text), start + _LONGEST_HAN_UNIT), start, -1):
                if unit := UNITS.get(text[start:end]):
                    return unit, end
    elif word := _UNIT_WORD.match(text, position):
        key = _HAN.split(word[1].lower())[0] or word[1]
        key = f"°{key}" if key in ("c", "f") and len(word[0]) > 2 - (word[0][0] == "°") else key
        if unit := UNITS.get(key) or UNITS.get(stem(key, sentence.language)):
            return unit, word.start(1) + len(key.lstrip("°"))
    return None


def _digits(text: str) -> float:
    return unicodedata.numeric(text) if len(text) == 1 else float(unicodedata.normalize("NFKC", text))
