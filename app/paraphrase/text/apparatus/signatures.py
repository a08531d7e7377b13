"""What surrounds a message or a page: a menu, a greeting, a sign-off with its address, and small print."""

from itertools import takewhile

import regex

from paraphrase.text.apparatus.layout import Line, indexes_of
from paraphrase.text.frames import without_courtesies
from paraphrase.text.reading import Article

_SIGN_OFF = regex.compile(
    r"""(?i: (?:with\ )?(?:(?:best|kind|kindest|warm|warmest)\ )?(?:regards|wishes) | (?:all\ the\ )?best
      | (?:yours\ )?(?:sincerely|faithfully|truly|respectfully)(?:\ yours)? | yours | cheers
      | (?:many\ )?thanks(?:\ (?:again|in\ advance|and\ regards))? | thank\ you
      | с\ (?:уважением|наилучшими\ пожеланиями|благодарностью) | всего\ (?:доброго|хорошего) | спасибо
      | искренне\ ваша? | mit\ freundlichen\ grü(?:ß|ss)en | (?:viele|beste|liebe)\ grü(?:ß|ss)e
      | (?:bien\ )?cordialement | atentamente | un\ saludo | saludos(?:\ cordiales)? | atenciosamente
      | (?:cordiali|distinti)\ saluti | met\ vriendelijke\ groet(?:en)? | z\ poważaniem | з\ повагою | 敬具
    )(?:[,.!]?$ | ,\ (?!I\b)\p{Lu} | (?<=(?i:уважением)),\ )
    | (?:此致|敬礼|祝好|顺[颂祝]\p{Han}{2}|祝\p{Han}{0,2}(?:工作顺利|一切顺利))(?:$|\W|敬礼)""",
    regex.VERBOSE,
)
_RULE = regex.compile(r"(?m)^-- ?\r?$")
# Phrases and not single words, since an essay may well be about copyright or cookies.
_SMALL_PRINT = regex.compile(
    r"""© | \bcopyright\ (?:\(c\)|\d{4}) | \ball\ rights\ (?:are\ )?reserved | ^(?:legal\ )?disclaimer\b
    | \bconfidentiality\ notice | \b(?:is|are|be|contains?)\ (?:strictly\ )?(?:confidential|privileged)
    | \bintended\ (?:recipient|(?:solely|only|exclusively)\ for) | \breceived\ (?:this|it)\b.{0,30}\bin\ error
    | \bnotify\ the\ sender | \bstrictly\ prohibited | \bscanned\ for\ viruses
    | \b(?:accepts?|assumes?|takes?)\ no\ (?:liability|responsibility) | \bnot\ accept\ (?:any\ )?liability
    | \b(?:views|opinions)\ (?:expressed|in\ this) | \bnot\ necessarily\ (?:reflect|represent)
    | \bnot\ constitute\b.{0,30}\b(?:advice|offer) | \bregistered\ (?:in\ england|office|charity|number)
    | \bwithout\ (?:\w+\ ){0,3}written\ (?:consent|permission) | \bmay\ not\ be\ (?:reproduced|republished)
    | \bunsubscribe\b | \bto\ (?:stop\ receiving|opt\ out) | \byou\ (?:are\ receiving|received)\ this
    | \b(?:we|our\ \w+|this\ (?:web)?site)\ uses?\ cookies | \bprivacy\ (?:policy|notice)
    | \bterms\ of\ (?:use|service) | \bbefore\ (?:you\ )?print(?:ing)?\ this | ^sent\ from\ my\b
    | \bdo\ not\ reply\ to\ this
    | 版权所有 | 版权归 | 未经.{0,8}(?:授权|许可|允许) | (?:不得|禁止|请勿|严禁)转载 | 转载请注明
    | (?:免责|保密|版权)声明 | 仅代表.{0,6}观点 | 不代表.{0,8}(?:立场|观点) | 责任编辑 | 退订 | 隐私政策
    | 保密信息 | (?:指定|预期)的?收件人 | 误收 | 通知发件人 | 不承担.{0,6}责任 | 不构成.{0,6}建议 | ^发自我的
    | все\ права\ защищены | при\ (?:перепечатке|цитировании|использовании\ материалов) | отписаться
    | ссылка\b.{0,40}\bобязательна | конфиденциальн\w+\ информаци | явля\w+\ конфиденциальн
    | предназначен\w*\ (?:только|исключительно) | получили\b.{0,40}\bпо\ ошибке | \w+те\ отправител
    | не\ нес[еу]т\ ответственности | может\ не\ совпадать | не\ является\ (?:публичной\ )?офертой
    | политик\w\ конфиденциальности | использ\w+\ (?:файлы\ )?cookie | ^отправлено\ (?:с|из)\b""",
    regex.VERBOSE | regex.IGNORECASE,
)
_OPENING = 200  # characters in which a greeting is looked for
_LONGEST_FOOTER = 2000
_SIZE_A_PHRASE = 250
_SHORT_LINE = 100  # a name, a post, an address, or one phrase of small print
_MOST_SHORT_LINES = 8
_LEGAL_TEXT = 3  # with so many phrases above the footer, small print is what the text is about
_MENU_ITEM, _LEAST_MENU_ITEMS = 15, 3
_BARE = regex.compile(r"[\p{L} &]+")
_PROSE = regex.compile(r"^P\.? ?S\b|\?|(?:\b\p{Ll}+,? ){5}|\p{Han}{6},\p{Han}{6}")


def find_greeting(article: Article) -> set[int]:
    first = article.passages[0]
    start, _ = without_courtesies(first.sent[first.whole.start : first.whole.start + _OPENING])
    opening = takewhile(lambda passage: passage.whole.end <= first.whole.start + start, article.passages)
    return set(range(len(list(opening))))


def find_menu(lines: list[Line]) -> set[int]:
    """The bare words above a page that was copied whole. A poem or a list has no prose under it."""
    menu = list(takewhile(lambda line: line.size <= _MENU_ITEM and _BARE.fullmatch(line.text), lines))
    has_prose = any(line.size > _SHORT_LINE for line in lines[len(menu) : len(menu) + _MOST_SHORT_LINES])
    return indexes_of(menu) if len(menu) >= _LEAST_MENU_ITEMS and has_prose else set()


def find_signature(lines: list[Line]) -> set[int]:
    footer = _footer_start(lines)
    if sum(len(_SMALL_PRINT.findall(line.text)) for line in lines[:footer]) >= _LEGAL_TEXT:
        return set()
    return indexes_of(lines[_sign_off_start(lines[:footer]) :])


def _footer_start(lines: list[Line]) -> int:
    start, size = len(lines), 0
    for place in range(len(lines) - 1, 0, -1):
        line = lines[place]
        if (size := size + line.size) > _LONGEST_FOOTER:
            break
        phrases = len(_SMALL_PRINT.findall(line.text))
        if line.size <= (phrases * _SIZE_A_PHRASE if phrases > 1 else phrases * _SHORT_LINE):
            start = place
        elif not _is_address(line) or start - place > _MOST_SHORT_LINES:
            break
    return start


def _sign_off_start(lines: list[Line]) -> int:
    start = len(lines)
    for place in range(len(lines) - 1, max(0, len(lines) - 1 - _MOST_SHORT_LINES), -1):
        line = lines[place]
        if not _is_address(line):
            break
        if _SIGN_OFF.match(line.text) or _RULE.search(line.gap):
            start = place
    return start


def _is_address(line: Line) -> bool:
    return line.size <= _SHORT_LINE and not _PROSE.search(line.text)
