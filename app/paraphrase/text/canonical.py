"""One line for a sentence, without the marks by which one corpus or typist differs from another."""

import regex

from paraphrase.options import Language
from paraphrase.text import simplified
from paraphrase.text.languages import BUILT_IN, profile_of
from paraphrase.text.offsets import NormalText

_BROKEN_WORD = regex.compile(r"(?<=\w-)\n(?=\w)")
_BROKEN_FIGURE = regex.compile(r"(?<=\d\.?)\n(?=\.?\d)")  # Chinese is wrapped anywhere
_LINE_BREAK = regex.compile(r"\n+")
_TYPED_QUOTE = regex.compile(r"``|''")
_SPACE_BY_QUOTE = regex.compile(r' (?:(?=")|(?<=" ))')
_LOOSE_SPACE = regex.compile(
    r"""[ ](?:
        (?=[?!;%)\]。、]|[,:](?!\d)|\.(?!\w))
        | (?<=[(\[][ ]) | (?<=[$£€¥][ ])(?<!\d[ ]?.[ ])(?=\d)
        | (?<=\w[ ])(?=(?i:n't|'(?:s|re|ve|ll|d|m|t))(?![\w']))
        | (?<=\ws[ ])(?='[ ]\w)(?<!(?:^|[ ])'.{0,80})
        | (?<=[\p{Han}。、][ ])(?=\p{Han})
    )""",
    regex.VERBOSE,
)
_CHINESE_SPACE = regex.compile(
    r"""[ ](?:
        (?=[\p{Han}\u3001-\u301f"(·—]) | (?<=[\p{Han}\u3001-\u301f;?!")·—][ ])
        | (?<=\D[,:][ ]) | (?<=[,:][ ])(?=\D)
    )""",
    regex.VERBOSE,
)
_KANA_SPACE = regex.compile(r" (?:(?=[\p{Hiragana}\p{Katakana}ー])|(?<=[\p{Hiragana}\p{Katakana}ー] ))")
_OTHER_FINAL_STOP = regex.compile(r"(?<=\w) ?[।۔։။]$")
_FINAL_STOP = regex.compile(r"""(?:。[.。]*+|(?<!\.)\.(?!\.))(?=(?:"[.。]?)?$)""")


def _tighten_quotes(line: NormalText) -> NormalText:
    """Drop the spaces just inside each pair of quotes."""

    def tighten(space: regex.Match) -> str:
        return "" if line.text.count('"', 0, space.start()) % 2 else " "

    return line.rewrite(_SPACE_BY_QUOTE, tighten)


def canonical_line(line: NormalText, language: Language) -> NormalText:
    has_spaces = profile_of(language).has_spaces
    if "\n" in line.text:
        if not has_spaces:
            line = line.rewrite(_BROKEN_FIGURE, "")
        line = line.rewrite(_BROKEN_WORD, "").rewrite(_LINE_BREAK, " ")
    if "``" in line.text or "''" in line.text:
        line = line.rewrite(_TYPED_QUOTE, '"')
    if '"' in line.text and line.text.count('"') % 2 == 0:
        line = _tighten_quotes(line)
    line = line.rewrite(_LOOSE_SPACE, "")
    if not has_spaces:
        line = line.rewrite(_CHINESE_SPACE, "")
    if language not in BUILT_IN:
        line = line.rewrite(_OTHER_FINAL_STOP, "")
        line = line if has_spaces else line.rewrite(_KANA_SPACE, "")
    elif not line.text.isascii():
        line = line.respell(simplified.restore(line.text))
    return line.rewrite(_FINAL_STOP, "") if line.text.endswith((".", "。", '"')) else line
