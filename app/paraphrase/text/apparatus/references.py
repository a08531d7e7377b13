"""Reference lists: under their heading, or known by the form of their entries."""

from itertools import groupby

import regex

from paraphrase.text.apparatus.layout import Line, indexes_of

_HEADING = regex.compile(
    r"""[\W\d_]{0,8}(?:[IVX]{1,4}\.\ |[一二三四五六七八九十]、)?
    (?: (?:list\ of\ |selected\ |cited\ )?(?:references?|sources|bibliography|citations)
            (?:\ (?:list|cited|used|consulted|and\ \w+(?:\ reading)?))?
      | works?\ (?:cited|consulted) | literature(?:\ cited)? | (?:further|recommended)\ reading
      | reading\ list | (?:end|foot)?notes
      | (?:主要)?(?:参考|引用)(?:文献|资料|书目) | 资料来源 | 注释
      | (?:список\ )?(?:(?:использ|цитир|рекоменд)\w+\ )?(?:литератур[аы]|источник(?:и|ов))(?:\ и\ \w+)?
      | библиография | библиографический\ список | примечания | ссылки
      | (?:literatur|quellen)(?:verzeichnis)? | bibliogra(?:ph|f)[ií][ea] | fuentes | fontes | fonti | bronnen
      | (?:r[eé]f[eé]r[eéê]nc(?:es|ias)|riferimenti)(?:\ bibliogr\w+)? | literatuur(?:lijst)? | literatura
      | (?:список\ )?(?:літератур[аи]|(?:використаних\ )?джерела?) | kaynak(?:ça|lar) | källor | lähteet
      | tài\ liệu\ tham\ khảo | βιβλιογραφία | 참고\ ?(?:문헌|자료) | المراجع | المصادر | संदर्भ
    )(?:[\W_]{0,4}$ | \W{0,2}: | \ ?(?=\[1\]))""",
    regex.VERBOSE | regex.IGNORECASE,
)
_YEAR = r"(?:1[5-9]|20)\d\d"
# What entries have and prose has not: a year set off by punctuation, pages, an address.
_DETAIL = regex.compile(
    rf"""\((?:{_YEAR}[a-z]?|n\.\ ?d\.?)[),;] | [,.:;]\ ?{_YEAR}[a-z]?年?(?:[.,;:()]|$)
    | \d\ ?\(\d{{1,3}}\)[,:] | https?:// | www\. | \bdoi\b | \bISBN\b
    | \b(?:pp?|[Vv]ol|[Nn]o|eds?)\.\ ?\d | \b[Ii]bid\b | \bet\ al\b
    | \b(?:Press|Publishers|Publishing|Accessed|Retrieved)\b
    | \[(?:[MJCDNRS]|[A-Z]{{1,2}}/OL)\] | 出版社 | \ //\  | \b[МM]\.\ ?: | \b[СТ]\.\ ?\d | \d\ ?с\b""",
    regex.VERBOSE,
)
# What prose has: (Lee, 2010, p. 4), and Lee et al. (2010) found.
_IN_TEXT = regex.compile(
    rf"\(\p{{L}}[^():]{{0,200}}{_YEAR}[^()]{{0,200}}\)|(?:et al\.? )?\({_YEAR}[^()]{{0,12}}\),? \p{{Ll}}"
)
_ENTRY_START = regex.compile(
    r"""\[\d{1,3}\]
    | (?:[-•*]\ |\d{1,3}[.)]\ )? \p{Lu}[\p{L}'-]{1,30}
      (?: ,\ \p{Lu}\. | ,?\ \p{Lu}\.\ ?\p{Lu}\. | ,\ \p{Lu}\p{Ll}+(?:\ \p{Lu})?\. )""",
    regex.VERBOSE,
)
_SIZE_A_DETAIL = 300
_LONGEST_GAP = 200  # an entry's wrapped end, or an entry that gives only a title


def find_references(lines: list[Line]) -> set[int]:
    found: list[Line] = []
    place = 0
    while place < len(lines):
        end = _list_end(lines, place) if _HEADING.match(lines[place].text) else place
        found += lines[place:end]
        place = max(end, place + 1)
    for is_entry, run in groupby(lines, lambda line: bool(_ENTRY_START.match(line.text)) and _is_entry(line)):
        if is_entry and len(entries := list(run)) > 1:
            found += entries
    return indexes_of(found)


def _is_entry(line: Line) -> bool:
    return len(_DETAIL.findall(_IN_TEXT.sub("", line.text))) * _SIZE_A_DETAIL >= line.size


def _list_end(lines: list[Line], heading: int) -> int:
    """Where prose begins again, so that a heading cannot hide what follows the list."""
    end, gap = heading, 0
    for place in range(heading, len(lines)):
        if _is_entry(lines[place]):
            end, gap = place + 1, 0
        elif (gap := gap + lines[place].size) > _LONGEST_GAP:
            return end
    is_cut_off = heading < end < len(lines) and not lines[end].opens_paragraph
    return len(lines) if is_cut_off else end
