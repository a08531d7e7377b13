"""Chinese numbers, in characters, digits or both."""

from collections.abc import Iterator, Sequence

import regex

from paraphrase.text.numerals.digits import DECIMAL_POINT, MAX_DIGITS, figure_value, read_figures
from paraphrase.text.sentence import Number, Word
from paraphrase.text.wordlist import word_set

_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2, "俩": 2}
_UNITS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_DIGIT = f"[{''.join(_DIGITS)}]"
_NUMERAL = f"[{''.join(_DIGITS)}{''.join(_UNITS)}]"

_QUANTITY = (
    "个?(?:小时|月|星期)|分钟|公里|公斤|千米|千克|厘米|毫米|毫升|美元|欧元|英镑|平方|世纪|季度|周年|"
    "[年天日号周秒岁元块米吨斤克升度倍次遍层楼级页折成]"
)
_THING = "[本只张辆件台杯瓶碗盒包箱双套间座所部首篇封枚颗棵粒头匹架艘支把份人票届轮局章节课站路口门斤]"
_VAGUE_THING = "[个种位名家场项条款批段句道类起例点分岁]"  # 一 before one of these is just "a"
_MEASURE = regex.compile(rf"[多余]?(?:{_QUANTITY}|{_THING}|(?P<vague>{_VAGUE_THING}))")
_NUMERAL_WORD = regex.compile(
    rf"(?:第|百分之)?{_NUMERAL}+(?:[多余]{_NUMERAL}*)?(?:{_MEASURE.pattern})?[半钟份级]?"
)
_IDIOMS = word_set("""
    十分 万分 万一 千万别 一起 一块 一度 一点 一口 一头 一道 一路 一把 一部 一成 一家 一一 一半 千千万万
    万万 百度 千米 千克 百分 百分之 千分之 十足 二手 零点
""")

_FIGURE = r"\d+(?:[.,:]\d+)*"
_UNIT = r"(?:[十百万亿]|千(?![米克瓦]))"
_NUMBER = regex.compile(
    rf"""
    (?P<minus>零下|负(?![\d一二两三四五六七八九十]+[场局])|(?<![\w%)])-|(?<=\p{{Han}})(?<![年月日时点万亿元])-(?=\d))?
    (?P<percent>百分之)?
    (?P<body>
        (?<![A-Za-z\d]){_FIGURE}(?:(?:[多余]?{_UNIT})+(?:零?{_FIGURE}|{_DIGIT})?)*
        | (?:{_DIGIT}|{_UNIT})+(?:[多余][万亿])?
    )
    (?:点(?P<decimals>{_DIGIT}++)(?![十刻分])(?P<scale>[万亿]*))?
    """,
    regex.VERBOSE,
)
_PART = regex.compile(rf"{_FIGURE}|{_NUMERAL}")
_MINUTES = regex.compile(
    rf"[点时](?:(?P<half>半)|(?P<quarters>[一三])刻|(?P<minutes>\d\d?|{_NUMERAL}{{2,3}})分?)?"
)
_AFTERNOON = regex.compile(r"(?<=下午|晚上|傍晚|[今昨明当]晚)")
_RANGE = regex.compile(r"[-–—~到至]")


def is_numeral(word: str) -> bool:
    return word not in _IDIOMS and bool(_NUMERAL_WORD.fullmatch(word))


def value_of(body: str) -> float | None:
    parts = _PART.findall(body)
    if all(part in _DIGITS for part in parts):  # 二〇二〇
        return float("".join(str(_DIGITS[part]) for part in parts[:MAX_DIGITS]))
    if len(parts) > 2 * MAX_DIGITS:
        return None
    total, group, pending, unit = 0.0, 0.0, 0.0, 1
    for part in parts:
        if part not in _UNITS:
            digit = _DIGITS[part] if part in _DIGITS else figure_value(part, DECIMAL_POINT)
            if digit is None:
                return None
            pending, unit = digit, unit if digit else 1
        elif (unit := _UNITS[part]) < 10**4:
            group, pending = group + (pending or 1) * unit, 0
        elif total < unit:  # 万亿
            total, group, pending = ((total + group + pending) or 1) * unit, 0, 0
        else:
            total, group, pending = total + (group + pending) * unit, 0, 0
    if len(parts[-1]) == 1 and unit > 10:  # 3万5 leaves out its last unit
        pending *= unit / 10
    return total + group + pending


def _counts(match: regex.Match, words: Sequence[Word]) -> bool:
    """Whether the characters are a figure here, and not part of 一起, 星期三 or a name."""
    line, body, (start, end) = match.string, match["body"], match.span("body")
    if body[0].isdecimal() or match["percent"] or line[start - 1 : start] == "第":
        return True
    if (
        line.endswith(("星期", "礼拜", "周", "几", "数", "上"), 0, start)
        and len(body) == 1
        and body not in "两"
    ):
        return line[start - 1] == "上" and body in _DIGITS and bool(_MEASURE.match(line, end))
    measure = _MEASURE.match(line, end)
    if body == "一":
        is_hour = line.startswith(("点钟", "点半"), end) or (
            _AFTERNOON.match(line, start) and line[end : end + 1] == "点"
        )
        if is_hour or match["decimals"]:
            return True
        if not measure or measure["vague"]:
            return False
    if body[0] in "百千万亿" and not measure:
        return False
    around = [word for word in words if word.start < end and word.end > start]
    if any(word.key in _IDIOMS for word in around):
        return line.startswith("分钟", end) or (len(body) > 1 and body[0] in _DIGITS and body != "一一")
    if all(word.kind == "number" for word in around):
        return True
    return bool(measure or (len(body) > 1 and set(body) & set(_UNITS))) and all(
        len(word.key) < 4 for word in around
    )


def _with_minutes(line: str, number: Number) -> Number:
    """A time of day is a number of hours: 下午三点半 is 15.5."""
    value, start, end = number
    clock = _MINUTES.match(line, end) if 0 <= value <= 24 else None
    if clock and clock.lastgroup:
        quarters = 2 if clock["half"] else _DIGITS.get(clock["quarters"], 0)
        value, end = value + quarters / 4 + (value_of(clock["minutes"] or "0") or 0) / 60, clock.end()
    if value < 12 and (clock or ":" in line[start:end]) and _AFTERNOON.match(line, start):
        value += 12
    return Number(round(value, 9), start, end)


def _read(match: regex.Match) -> Iterator[Number]:
    body, (start, end) = match["body"], match.span()
    if len(body) == 2 and _DIGITS.get(body[0]) and _DIGITS.get(body[1]):  # 三四个 is three or four
        yield from (Number(_DIGITS[digit], at, at + 1) for at, digit in enumerate(body, match.start("body")))
    elif (value := value_of(body)) is None:
        yield from read_figures(body, match.start("body"))
    else:
        if match["decimals"]:
            value += float("0." + "".join(str(_DIGITS[digit]) for digit in match["decimals"]))
            value *= value_of(match["scale"] or "1") or 1
        yield Number(-value if match["minus"] else value, start, end)


def find_numbers(line: str, words: Sequence[Word]) -> list[Number]:
    numbers: list[Number] = []
    for match in _NUMBER.finditer(line):
        if (numbers and match.start() < numbers[-1].end) or not _counts(match, words):
            continue
        scale = _UNITS.get(match["body"][-1], 1)
        for number in _read(match):
            if numbers and scale >= 10**4 and _RANGE.fullmatch(line, numbers[-1].end, number.start):
                low = numbers[-1]  # 2到3万 starts at twenty thousand
                if number.value / 10 <= low.value * scale < number.value:
                    numbers[-1] = low._replace(value=low.value * scale)
            numbers.append(_with_minutes(line, number))
    return numbers
