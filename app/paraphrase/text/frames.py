"""What surrounds the matter of a message: greetings, signatures, and sentences that two texts share."""

from os.path import commonprefix
from typing import NamedTuple

import regex

from paraphrase.results import LeftOutKind
from paraphrase.text.normalise import normalise
from paraphrase.text.offsets import NormalText
from paraphrase.text.splitting import split_passages

_NAME = (
    r"(?:\p{Lu}[\p{L}.'-]*+|(?i:there|all|everyone|everybody|team|guys|folks|support|sir|madam|or|коллеги))"
)
_SMALL_TALK = r"""(?:I[ ])?hope[ ](?:
        (?:you(?:'re|[ ]are)|all[ ]is|this[ ](?:\w+[ ])?finds[ ]you)[ ](?:doing[ ])?well
        |you(?:[ ]had|(?:'re|[ ]are)[ ]having)[ ]a[ ]\w+[ ](?:day|week|weekend|holiday|break))
    |(?:sorry|apologies)[ ](?:to[ ](?:bother|trouble)|for[ ](?:bothering|troubling))[ ]you(?:[ ]again)?
    |(?:извините|простите)[ ]за[ ]беспокойство"""
_GREETING = regex.compile(
    rf"""(?:(?:
        (?i:hi|hello|hey|hiya|dear|greetings|good[ ](?:morning|afternoon|evening|day)|здравствуйте
            |здравствуй|привет|добр(?:ый[ ](?:день|вечер)|ое[ ]утро)
            |уважаем(?:ый|ая|ые)(?:[ ]\p{{Ll}}+){{0,2}}
            |hallo|guten[ ](?:tag|morgen)|bonjour|hola|olá|buongiorno)
        (?:,?[ ]{_NAME}){{0,4}}(?:[,!.:]+|[ ][-–—]|(?=\n))
        | (?i:{_SMALL_TALK})[,!.]
        | (?:客服|亲)?(?:你好|您好|大家好|在吗)[,!。?:]+
    )\s*)++""",
    regex.VERBOSE,
)
_THANKS = r"""(?i:(?:many[ ])?thanks?(?:[ ]you)?(?:[ ](?:a[ ]lot|(?:so|very)[ ]much|again))?
        (?:[ ](?:in[ ]advance|for[ ](?:your|the|any)[ ](?:help|time)))?|thx|cheers|tia
    |please[ ]advise|any[ ]help[ ](?:is[ ]|would[ ]be[ ])?(?:much[ ]|greatly[ ])?appreciated
    |(?:I[ ]look|looking)[ ]forward[ ]to[ ](?:your[ ]reply|hearing[ ]from[ ]you)
    |danke|vielen[ ]dank|merci(?:[ ]beaucoup|[ ]d'avance)?|(?:muchas[ ])?gracias|obrigad[oa]|grazie
    |(?:заранее[ ]|большое[ ])?(?:спасибо|благодарю)(?:[ ]заранее|[ ]большое)?|спс)
    |(?:非常)?(?:谢谢|多谢|感谢)[您你了啦]?"""
_VALEDICTION = r"""(?i:(?:(?:best|kind|warm|with)[ ])*(?:regards|wishes)|(?:yours[ ])?sincerely
    |yours[ ](?:truly|faithfully)|all[ ]the[ ]best|best(?=,)|с[ ]уважением|всего[ ]доброго)|此致"""
# A name may follow on the same line, and a few short lines, with no sentence among them, below it.
_SIGN_OFF = regex.compile(
    rf"""(?:[.?!。,]\s?|\n)\K(?:
        (?:(?:{_THANKS}|{_VALEDICTION})(?:[ ]?[,!.。~])*+\s*+){{1,3}}
        (?:(?<=,[ ]?|\n|![ ])(?:\p{{Lu}}[\p{{L}}.'-]*+[ ]?){{1,3}}|(?<=\n)\p{{Han}}{{2,4}})?
        (?:(?<![\n,])\n++[^\n?]{{1,60}}(?<!\p{{Ll}}{{4}}[.!])){{0,5}}
        | (?<=\n)--(?:\n++[^\n?]{{1,60}}){{1,6}}
        | (?i:sent[ ]from[ ]my[ ][\w ]{{1,24}}|отправлено[ ]с[ ][\w ]{{1,24}})\.?
    )$""",
    regex.VERBOSE,
)
_LONGEST_SIGN_OFF = 400
_WORD = regex.compile(r"\p{Han}|[^\W_]+")
_LEAST_WORDS = 2
_CAN_END = regex.compile(r"""[.?!。]["')\]]*+\s*+(?=\S)|\n++""")
_CONTEXT = 300  # characters on each side that decide whether a sentence ends here
_TRIED = 12


class Part(NamedTuple):
    """Offsets into the text as sent."""

    start: int
    end: int
    kind: LeftOutKind


class Framed(NamedTuple):
    """`start` and `end` are those of what is to be judged."""

    start: int
    end: int
    left_out: list[Part]


def without_courtesies(text: str) -> tuple[int, int]:
    """Where the text is, between its greeting and its sign-off."""
    normal = normalise(text)
    return normal.source(*_between_courtesies(normal.text, 0, len(normal.text)))


def set_aside_frames(text_a: str, text_b: str) -> tuple[Framed, Framed]:
    """Something is always left of each text."""
    normals = normalise(text_a), normalise(text_b)
    if normals[0].text == normals[1].text:
        return Framed(0, len(text_a), []), Framed(0, len(text_b), [])
    inner = [_between_courtesies(each.text, 0, len(each.text)) for each in normals]
    a, b = (each.text[start:end] for each, (start, end) in zip(normals, inner, strict=True))
    opening, ending = _shared_edges(a, b)
    framed = []
    for sent, normal, (first, last) in zip((text_a, text_b), normals, inner, strict=True):
        body = first + opening, last - ending
        start, end = _between_courtesies(normal.text, *body) if opening or ending else body
        edges = (0, first, body[0], start), (end, body[1], last, len(normal.text))
        parts = [
            part
            for cuts in edges
            for index, kind in enumerate(_KINDS)
            if (part := _part(normal, cuts[index], cuts[index + 1], kind))
        ]
        kept = _part(normal, start, end, "shared")
        framed.append(Framed(*kept[:2], parts) if kept and parts else Framed(0, len(sent), []))
    return framed[0], framed[1]


_KINDS: tuple[LeftOutKind, ...] = ("signature", "shared", "signature")


def _part(normal: NormalText, start: int, end: int, kind: LeftOutKind) -> Part | None:
    piece = normal.text[start:end]
    start += len(piece) - len(piece.lstrip())
    return Part(*normal.source(start, start + len(piece.strip())), kind) if piece.strip() else None


def _between_courtesies(text: str, start: int, end: int) -> tuple[int, int]:
    if (
        sign_off := _SIGN_OFF.search(text, max(start + 1, end - _LONGEST_SIGN_OFF) - 1, end)
    ) and _says_something(text, start, sign_off.start()):
        end = len(text[: sign_off.start()].rstrip(", \n"))
    if (greeting := _GREETING.match(text, start, end)) and _says_something(text, greeting.end(), end):
        start = greeting.end()
    return start, end


def _says_something(text: str, start: int, end: int, words: int = _LEAST_WORDS) -> bool:
    return len(_WORD.findall(text, start, min(end, start + _CONTEXT))) >= words


def _shared_edges(a: str, b: str) -> tuple[int, int]:
    """The lengths of the whole sentences or lines with which both open, and with which both end."""
    if a == b or not (_CAN_END.search(a) and _CAN_END.search(b)):
        return 0, 0
    # Where a line is wrapped does not matter.
    flat_a, flat_b = a.replace("\n", " "), b.replace("\n", " ")
    same = len(commonprefix([flat_a, flat_b]))  # noqa: RUF071
    cuts = [match.end() for match in _CAN_END.finditer(a, 0, same + 1) if match.end() <= same]
    opening = next(
        (cut for cut in cuts[: -_TRIED - 1 : -1] if _opens(a, cut, len(a)) and _opens(b, cut, len(b))), 0
    )
    same = len(commonprefix([flat_a[opening:][::-1], flat_b[opening:][::-1]]))  # noqa: RUF071
    sizes = [len(a) - match.end() for match in _CAN_END.finditer(a, max(opening, len(a) - same - 4))]
    for size in [size for size in sizes if size <= same][:_TRIED]:
        if all(
            _opens(each, len(each) - size, len(each)) and _says_something(each, opening, len(each) - size, 1)
            for each in (a, b)
        ):
            return opening, size
    return opening, 0


def _opens(text: str, position: int, end: int) -> bool:
    """Whether a sentence with words in it starts here, after another has ended."""
    if not _says_something(text, position, end, 1) or text[:position].rstrip(" \"')]")[-1:] not in ".?!。\n":
        return False
    first = max(0, position - _CONTEXT)
    return any(start + first == position for start, _ in split_passages(text[first : position + _CONTEXT]))
