"""Mends what copying, scraping and disguise do to a text."""

import html

import regex

from paraphrase.text.offsets import NormalText
from paraphrase.text.spelling import is_listed

_INLINE = "a abbr b cite code del em font i ins mark small span strong sub sup u".split()  # noqa: SIM905
_BLOCKS = "blockquote body div h1 h2 h3 h4 h5 h6 html li ol p section table td th tr ul".split()  # noqa: SIM905
_TAG = regex.compile(r"(?i)<(/?)(\L<names>)(?:\s[^<>]{0,500}+)?/?>", names=[*_INLINE, *_BLOCKS, "br"])
# A tag with no text inside is what a sentence about HTML talks of.
_CLOSED_TAG = regex.compile(r"(?i)(?:[^\s<>]|</\w+>)\s?</(\w+)>")
_ENTITY = regex.compile(r"&(?:[A-Za-z][A-Za-z\d]{1,9}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_TERMINAL_CODE = regex.compile(r"\x1b\[[\d;]{0,40}[mK]")  # colours, as a pasted log has them

_LATIN = "aceopxyijsABCEHKMOPTXYIJS"
_CYRILLIC = "асеорхуіјѕАВСЕНКМОРТХУІЈЅ"
_GREEK = dict(zip("ονιαρυΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "oviapuABEZHIKMNOPTYX", strict=True))
_TO_LATIN = str.maketrans(dict(zip(_CYRILLIC + "ԁһ", _LATIN + "dh", strict=True)) | _GREEK)
_TO_CYRILLIC = str.maketrans(
    dict(zip(_LATIN[:7] + _LATIN[10:21], _CYRILLIC[:7] + _CYRILLIC[10:21], strict=True))
)
_OTHER_SCRIPT = regex.compile(r"[\p{Cyrillic}\p{Greek}]")
_LATIN_LETTER = regex.compile(r"[A-Za-z]")
_SEAM = regex.compile(r"[A-Za-z][\p{Cyrillic}\p{Greek}]|[\p{Cyrillic}\p{Greek}][A-Za-z]")
_LETTERS = regex.compile(r"[A-Za-z\p{Cyrillic}\p{Greek}]+")
_CYRILLIC_WORD = regex.compile(r"\p{Cyrillic}+")

_HYPHEN_AT_GAP = regex.compile(r"-[\n ](?<=\b(\p{L}{2,30})-.)(?=(\p{Ll}{2,30})\b)", regex.DOTALL)
_STOP_BEFORE_LETTER = regex.compile(r"[.?!,]\p{L}")
_JOINED_AT_STOP = regex.compile(
    r"""[.?!](?=\p{Lu})(?<=(?:^|[\s"(])(\p{L}\p{Ll}{1,30}).)(?=(\p{Lu}\p{Ll}{0,30})(?:[\s,']|[.?!]?$))
    | ,(?=\p{Ll}{2})(?<=\p{Ll}{2},)""",
    regex.VERBOSE,
)


def without_markup(normal: NormalText) -> NormalText:
    """Terminal colours and HTML tags that enclose text go, and entities become their characters."""
    if "\x1b" in normal.text:
        normal = normal.rewrite(_TERMINAL_CODE, lambda code: "")
    if "<" in normal.text:
        closed = {match[1].lower() for match in _CLOSED_TAG.finditer(normal.text, overlapped=True)}

        def drop(tag: regex.Match) -> str:
            name = tag[2].lower()
            if name == "br":
                is_talked_of = not closed and tag.string[tag.start() - 1 : tag.start()] in ("", " ")
                return tag[0] if is_talked_of else "\n"
            return tag[0] if name not in closed else "" if name in _INLINE else "\n\n"

        normal = normal.rewrite(_TAG, drop)
    return normal.rewrite(_ENTITY, lambda entity: html.unescape(entity[0])) if "&" in normal.text else normal


def in_one_script(text: str) -> str:
    """The same length, with letters that only look like their word's own replaced by those."""
    if not _SEAM.search(text):
        return text
    others = "".join(_OTHER_SCRIPT.findall(text))
    is_latin = others.translate(_TO_LATIN).isascii()
    is_cyrillic = len(others) > len(_LATIN_LETTER.findall(text.translate(_TO_CYRILLIC)))

    def fold(match: regex.Match) -> str:
        word = match[0]
        latin, cyrillic = word.translate(_TO_LATIN), word.translate(_TO_CYRILLIC)
        if is_latin:
            return latin
        if not _SEAM.search(word):
            # A short word may have had all its letters changed. One in capitals is more likely a name.
            is_changed = is_cyrillic and _CYRILLIC_WORD.fullmatch(cyrillic) and not word[1:].isupper()
            return cyrillic if is_changed else word
        fits_latin, fits_cyrillic = latin.isascii(), _CYRILLIC_WORD.fullmatch(cyrillic)
        if fits_latin and fits_cyrillic:
            return latin if 2 * len(_LATIN_LETTER.findall(word)) > len(word) else cyrillic
        return latin if fits_latin else cyrillic if fits_cyrillic else word

    return _LETTERS.sub(fold, text)


def has_lookalikes(text: str) -> bool:
    return not text.isascii() and in_one_script(text) != text


def with_whole_words(normal: NormalText) -> NormalText:
    """Joins a word that a line's end broke, and parts two that lost the space after a stop."""

    def join(gap: regex.Match) -> str:
        first, second = gap[1].lower(), gap[2]
        if second in ("and", "or", "to", "и", "или"):  # "pre- and post-war"
            return gap[0]
        is_broken = is_listed(first + second) or (
            gap[0] == "-\n" and not (is_listed(first) and is_listed(second))
        )
        return "" if is_broken else gap[0]

    def part(stop: regex.Match) -> str:
        is_prose = stop[1] is None or (
            stop[1].islower() and is_listed(stop[1]) and is_listed(stop[2].lower())
        )
        return f"{stop[0]} " if is_prose else stop[0]

    if "-" in normal.text:
        normal = normal.rewrite(_HYPHEN_AT_GAP, join)
    return normal.rewrite(_JOINED_AT_STOP, part) if _STOP_BEFORE_LETTER.search(normal.text) else normal
