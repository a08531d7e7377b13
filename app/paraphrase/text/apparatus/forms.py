"""A form's own lines: the fields of a cover sheet, and what two fillings of one form have in common."""

from itertools import pairwise

import regex

from paraphrase.text.apparatus.layout import Line, indexes_of

_COVER_FIELD = regex.compile(
    r"""\W{0,3}(?: (?:(?:student|candidate|full|course|module)(?:'s)?\ )?(?:name|id|number|no\.?|code|title)
      | student | author | course | module | class | section | instructor | teacher | tutor | professor
      | (?:due\ |submission\ )?date(?:\ submitted|\ due)? | due | word\ count | submitted\ (?:by|to|on)
      | 姓名 | 学生 | 学号 | 班级 | 课程(?:名称)? | (?:指导|任课)?(?:教师|老师)
      | 专业 | 院系 | 学院 | (?:提交)?日期 | 字数
      | фио | ф\.\ ?и\.\ ?о\. | имя | фамилия | студент(?:ка)? | учени(?:к|ца) | выполнил\w? | проверил\w?
      | группа | класс | курс | дисциплина | предмет | преподаватель | учитель | дата(?:\ сдачи)?
      | (?:vor|nach)name | matrikelnummer | kurs | klasse | fach | dozent(?:in)? | datum
      | (?:pré)?nom | cours | classe | professeur | nombre | curso | asignatura | profesora? | fecha
      | nome | disciplina | corso | data | 氏名 | 学籍番号 | 科目 | 提出日 | 이름 | 학번 | 과목 | 제출일
    )\W{0,2}:""",
    regex.VERBOSE | regex.IGNORECASE,
)
_COVER_LINES = 15
_LONGEST_FIELD = 100
_LEAST_PROSE = 300  # under a cover sheet; in a shorter text the fields may be the matter

_TICK_BOX = regex.compile(r"(?:[-*+] )?(?:\[ ?[xXхХ✓]? ?\]|[☐☑☒□✅])")
_HEADING = regex.compile(r"#{1,6} |\*\*.*\*\*:?$|【.*】:?$|.*[:?]$|(?:Q|Question |Вопрос |问题)\d{1,2}[.:)]")
_LONGEST_HEADING, _LONGEST_BARE_HEADING = 200, 60
_LEAST_HEADINGS = 2
_STOCK_ANSWERS = 300  # more than this in common is copying


def find_cover_fields(lines: list[Line]) -> set[int]:
    fields = [
        line for line in lines[:_COVER_LINES] if line.size <= _LONGEST_FIELD and _COVER_FIELD.match(line.text)
    ]
    rest = sum(line.size for line in lines) - sum(line.size for line in fields)
    return indexes_of(fields) if len(fields) > 1 and rest >= _LEAST_PROSE else set()


def find_shared_form(a: list[Line], b: list[Line]) -> tuple[set[str], set[str]]:
    """The texts of the lines that both have: the form's questions, and answers left at their defaults."""
    shared = {line.text for line in a} & {line.text for line in b}
    headings_a, headings_b = _headings(a), _headings(b)
    headings = headings_a & headings_b
    boxes = {text for text in shared if _TICK_BOX.match(text)}
    answers = [
        [line for line in side if line.text not in own and not _TICK_BOX.match(line.text)]
        for side, own in ((a, headings_a), (b, headings_b))
    ]
    if len(headings) < _LEAST_HEADINGS or not all(answers):
        return set(), set()
    # Headings alone may be an essay's. Tick boxes show a form, whose brief answers are often its own.
    stock = {line.text: line.size for line in answers[0] if line.text in shared}
    own = min(sum(line.size for line in side if line.text not in shared) for side in answers)
    is_stock = boxes and sum(stock.values()) <= min(_STOCK_ANSWERS, 2 * own)
    return headings | boxes, set(stock) if is_stock else set()


def _headings(lines: list[Line]) -> set[str]:
    """A bare heading has prose under it, which a line of a poem or an item of a list has not."""
    marked = {line.text for line in lines if line.size <= _LONGEST_HEADING and _HEADING.match(line.text)}
    return marked | {line.text for line, under in pairwise(lines) if _is_bare(line) and not _is_bare(under)}


def _is_bare(line: Line) -> bool:
    return line.size <= _LONGEST_BARE_HEADING and not line.is_closed
