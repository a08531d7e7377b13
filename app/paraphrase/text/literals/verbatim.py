"""Addresses, identifiers, versions, flags, operators and quoted strings."""

import re
from collections.abc import Iterator

import regex

from paraphrase.text.literals.literal import Literal
from paraphrase.text.sentence import Sentence
from paraphrase.text.words import is_function_word

# Most sentences hold none of these, and are spared the long patterns.
_SIGN_OF_NAME = re.compile(
    r"[_/\\@#]|\+[+\d]|\.\w|-(?<!\w-)\w|[A-Z](?<=[a-z\d].)|\d(?:(?<=[A-Za-z-].)|(?<=0..)|\d{8})|\(\)"
    r"|(?i:ver(?:sion|\.)? \d|верси)|版本"
)
_SIGN_OF_OPERATOR = re.compile(r"[=<>&|*+^/%≤≥≠×÷]")
_SIGN_OF_EXPRESSION = re.compile(r"\d|[=<>*+^/%≤≥≠×÷]| - ")
_EDGE = r"(?<![A-Za-z\d_])"
_VERBATIM = regex.compile(
    rf"""
    (?P<address>(?i:https?://|www\.)[!-~]*[A-Za-z\d/]
        | {_EDGE}[\w.+-]{{1,64}}+@[A-Za-z\d-]+(?:\.[A-Za-z\d-]+)+)
    | (?P<path>(?<![!-~--["'`(]])(?:~|\.\.?|[A-Z]:)?(?:[/\\][A-Za-z_.][A-Za-z\d_.-]*+)+/?)
    | (?P<phone>(?<![\d.,])(?:\+\d[\d ()-]{{7,20}}\d | \(?\d{{3}}\)?[ -]\d{{3}}-\d{{4}}
        | \d{{3}}-\d{{4}} | (?<!\d[ ])0\d{{2,}} | \d{{9,}})(?![\d]|[.,:]\d))
    | (?P<version>{_EDGE}(?:(?i:v|ver\.?[ ]?|version[ ])|(?i:верси[яию][ ])|版本)
        (?P<digits>\d+(?:\.\d+)*)(?![A-Za-z\d])
        | {_EDGE}(?!\d{{1,3}}(?:\.000)+(?!\d))(?P<digits>\d+(?:\.\d+){{2,}}))
    | (?P<flag>(?<![^ (`"'\p{{Han}}])--?[A-Za-z][A-Za-z\d-]*+(?<!-))
    | (?P<name>{_EDGE}(?:
        [A-Za-z]++\+\+ | \+\+[A-Za-z]++ | [A-Z]\#(?!\w) | [@\#][A-Za-z]\w++
        | (?=[A-Za-z\d]*+_)[A-Za-z_][A-Za-z\d_]++(?:\.[A-Za-z_]\w*+)*+
        | [A-Za-z][A-Za-z\d]++(?:\.[a-z_][A-Za-z\d_]++)++(?:/[!-~]*[A-Za-z\d])? | [A-Za-z]++(?=\(\))
        | (?<![^ (`"'])\.[a-z]{{2,10}}(?![A-Za-z])
        | [a-z]{{2,}}+(?:[A-Z][a-z]++)++
        | (?:[A-Z]{{1,8}}+-|[A-Za-z]++)\d[A-Za-z\d]*+(?:[-.]\d++)*+ | 0x[\da-fA-F]++
        | \d++[A-Z](?<![KMBGLWVFC])(?![A-Za-z\d])
    ))
    """,
    regex.VERBOSE | regex.V1,
)
_URL_START = regex.compile(r"(?i)^(?:https?://)?(?:www\.)?([^/]*)")
_MONEY_OR_SIZE = regex.compile(r"(?i)(?:usd|eur|gbp|rmb|rs|x)\d+")
_DECIMAL = regex.compile(r"(?<![\d.,$€£])\d+\.\d+(?![\d%]|[.,]\d)")
_ABOUT_VERSIONS = regex.compile(r"(?i)version|release|upgrad|downgrad|update|install|верси|обнов|版|升级")
_OPERATOR = regex.compile(
    r"===?|!==?|<=>|[<>+*/-]=|<<|>>>?|&&|\|\||\*\*|(?<= )(?://|[<>=&|^%*+/])(?= )"
    r"|(?<=\w)[<>=*^](?=\w)|[≤≥≠×÷]"
)
_SPELLINGS = {
    "<=": "≤", ">=": "≥", "!=": "≠ <>", "*": "× x times умножить_на 乘以 乘", "+": "plus плюс 加",
    "/": "÷ divided_by разделить_на 除以", "-": "– minus минус 减 减去", "^": "**",
}  # fmt: skip
_SIGN_OF = {each.replace("_", " "): sign for sign, spelled in _SPELLINGS.items() for each in spelled.split()}
_OPERAND = r"(?:\d+(?:\.\d+)?|(?<![A-Za-z])[a-z](?![A-Za-z']))"
_EXPRESSION = regex.compile(
    rf"(?<![\d.,:/-])({_OPERAND}) ?(\L<signs>) ?({_OPERAND})(?![\d:/-])",
    signs=[*_SIGN_OF, *_SPELLINGS, "<", ">", "%"],
)
_MIRRORED = {">": "<", ">=": "<="}
_QUOTED = regex.compile(r"""(?<![A-Za-z\d])(["'`])([^\s"'`\p{Han}]{1,60}?)[.,]?\1(?![A-Za-z\d])""")
_DIGITS = regex.compile(r"\d+(?:\.\d+)?")


def find_names(text: str) -> Iterator[Literal]:
    """Those that own their digits, so that no number is read inside them."""
    for match in _VERBATIM.finditer(text) if _SIGN_OF_NAME.search(text) else ():
        written, span = match[0], (match.start(), match.end())
        if match["version"]:
            yield _version(match["digits"], *span)
        elif match["flag"]:
            yield Literal("flag", written, *span)
        elif match["phone"]:
            yield Literal("code", "".join(filter(str.isdecimal, written)), *span)
        elif match["address"]:
            yield Literal("code", _URL_START.sub(lambda start: start[1].lower(), written).rstrip("/"), *span)
        elif match["path"]:
            yield Literal("code", written.rstrip("/"), *span)
        elif not _MONEY_OR_SIZE.fullmatch(written):
            yield Literal("code", written.lower().replace("-", ""), *span, figures=_figures_in(written))


def as_version(sentence: Sentence, amount: Literal) -> Literal:
    """3.1 and 3.10 are one amount, but two versions. A bare decimal after a name is taken for a version."""
    match = _DECIMAL.match(sentence.text, amount.start)
    if amount.unit or not match or match.end() != amount.end:
        return amount
    before = [word for word in sentence.words if word.end <= amount.start][-1:]
    is_named = any(
        word.kind == "word"
        and word.key.isascii()
        and not is_function_word(word)
        and not word.key.endswith("ed")
        for word in before
    )
    return _version(match[0], *match.span()) if is_named or _ABOUT_VERSIONS.search(sentence.text) else amount


def find_marks(text: str) -> Iterator[Literal]:
    """Those that stand beside or around other literals."""
    operators = _OPERATOR.finditer(text) if _SIGN_OF_OPERATOR.search(text) else ()
    signs = {match.span(): _SIGN_OF.get(match[0], match[0]) for match in operators}
    for match in _EXPRESSION.finditer(text) if _SIGN_OF_EXPRESSION.search(text) else ():
        left, sign, right = match[1], _SIGN_OF.get(match[2], match[2]), match[3]
        if sign in _MIRRORED or (sign in ("+", "*", "!=") and right < left):
            left, sign, right = right, _MIRRORED.get(sign, sign), left
            if match.span(2) in signs:
                signs[match.span(2)] = sign
        yield Literal("expression", (left, sign, right), match.start(), match.end(), is_weak=True)
    yield from (Literal("operator", sign, start, end, is_weak=True) for (start, end), sign in signs.items())
    for match in _QUOTED.finditer(text):
        yield Literal("quoted", match[2].lower(), match.start(2), match.end(2), is_weak=True)


def _version(digits: str, start: int, end: int) -> Literal:
    figures = _figures_in(digits) if digits.count(".") < 2 else frozenset()
    return Literal("version", regex.sub(r"(?:\.0)+$", "", digits), start, end, figures=figures)


def _figures_in(text: str) -> frozenset[float]:
    return frozenset(map(float, _DIGITS.findall(text)))
