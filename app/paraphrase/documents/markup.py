"""The main text of a web page. trafilatura chooses it, and a parser finds where it stands in the markup."""

import codecs
import contextlib
import email
import html
import re
import warnings
from collections import Counter
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import accumulate, compress

from paraphrase.documents.refusals import Unreadable, too_large

MAX_TAGS = 100_000
# Normalising drops it, so it can stand for markup and keep every offset.
FILLER = "\u200b"
# A block is looked for in the chosen text by pieces of this length, since trafilatura drops some inline text.
PIECE_CHARS = 12
# trafilatura also drops loose text. A block of this length is kept if its neighbours in one container are.
PROSE_CHARS = 120

_BLOCK_NAMES = (
    "html|head|body|main|article|section|header|footer|nav|aside|div|p|h[1-6]|ul|ol|li|dl|dt|dd|"
    "table|caption|tr|blockquote|pre|figure|figcaption|form|address|center|details|summary|hr"
)
_BLOCK = re.compile(_BLOCK_NAMES)
_CONTAINER = re.compile("main|article|section|header|footer|aside|div|ul|ol|td|figure|form|address")
_OPENING = re.compile(
    r"[\s\ufeff]*+(?:<\?xml[^>]*+>\s*+|<!--(?>.*?-->)\s*+)*+<(?:!doctype\s+html|[a-z][a-z\d]*+)[\s/>]",
    re.IGNORECASE | re.DOTALL,
)
_CLOSING = re.compile(rf"</(?:{_BLOCK_NAMES})>|<!doctype\s+html", re.IGNORECASE)
_UNSEEN = frozenset(("script", "style", "title", "template", "noscript", "svg", "select", "del", "rt", "xml"))
_FRAME = frozenset(("nav", "button"))
_EXPORTED = re.compile(r"<meta[^<>]{1,40}content=\W?(?:LibreOffice|OpenOffice|Microsoft Word)", re.IGNORECASE)
_CHARSET = re.compile(rb"""<meta[^<>]+charset=["']?([\w-]+)""", re.IGNORECASE)
# What browsers take these names to mean.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "iso8859-1": "cp1252", "ascii": "cp1252"}
_ENTITY = re.compile(r"&#?\w{1,32};")

# Importing trafilatura warns of what its downloader lacks, and we download nothing.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")


def is_markup(text: str) -> bool:
    """Prose that only mentions a tag is not."""
    return bool(_OPENING.match(text) and _CLOSING.search(text))


def main_text(page: str) -> tuple[str, float]:
    """The text, and the share of what a reader sees that was left out as the page's frame."""
    if page.count("<") > MAX_TAGS:
        raise too_large(f"a web page may have {MAX_TAGS:,} tags")
    blocks = _Blocks(page).blocks
    chosen = _choose(page, blocks)
    text = "".join(block.gap + block.text for block in chosen).strip()
    seen, kept = (sum(len(block.text) for block in some) for some in (blocks, chosen))
    return text, 1 - kept / max(1, seen)


def blank_markup(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The main text at its own offsets, with filler for all else, and the spans of that filler."""
    if not is_markup(text):
        return text, []
    pieces, spans, position = [], [], 0
    for block in _choose(text, _Blocks(text).blocks):
        for start, end, gap in block.runs:
            if start > position:
                spans.append((position, start))
                pieces.append(gap.ljust(start - position, FILLER))
            run = text[start:end] if block.is_verbatim else re.sub("[\r\n]", " ", text[start:end])
            pieces.append(
                _ENTITY.sub(lambda found: html.unescape(found[0]).ljust(len(found[0]), FILLER), run)
            )
            position = end
    if position < len(text):
        spans.append((position, len(text)))
    return "".join(pieces).ljust(len(text), FILLER), spans


def page_in_archive(data: bytes) -> tuple[bytes, str | None]:
    """The page of an MHTML file, and its encoding if the file names one. Frames come later in the file."""
    for part in email.message_from_bytes(data).walk():
        if part.get_content_type() == "text/html" and isinstance(
            page := part.get_payload(decode=True), bytes
        ):
            return page, _codec(part.get_content_charset() or "")
    raise Unreadable("is a web archive with no page in it.")


def declared_encoding(data: bytes) -> str | None:
    declared = _CHARSET.search(data[:4096])
    return _codec(declared[1].decode()) if declared else None


def _codec(label: str) -> str | None:
    try:
        name = codecs.lookup(label).name
    except LookupError:
        return None
    # Unicode is known by its bytes, whatever a page says.
    return None if name.startswith("utf") else _SUPERSETS.get(name, name)


@dataclass
class _Block:
    """A paragraph, a heading or a cell. A run is a span of text, and the space made by tags before it."""

    gap: str
    is_verbatim: bool
    is_frame: bool
    container: int
    runs: list[tuple[int, int, str]] = field(default_factory=list)
    text: str = ""


class _Blocks(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.blocks: list[_Block] = []
        self._line_starts = [0, *accumulate(len(line) + 1 for line in page.split("\n"))]
        self._page = page
        self._open: Counter[str] = Counter()
        self._containers = [-1]  # the offsets of those that are open
        self._gap = "\n\n"
        self._run_start: int | None = None
        # The last tag ends the last run. Closing the parser would take quadratic time over unfinished tags.
        with contextlib.suppress(AssertionError):  # its way to refuse an unknown `<![`
            self.feed(page + "<hr>")
        for block in self.blocks:
            runs = (gap + self._run_text(start, end, block) for start, end, gap in block.runs)
            block.text = re.sub(" *\n *" if not block.is_verbatim else "\n", "\n", "".join(runs)).strip()

    def handle_data(self, data: str) -> None:
        is_unseen = any(self._open[tag] for tag in _UNSEEN)
        if self._run_start is None and not is_unseen and (data.strip() or self._gap in ("", "\n")):
            self._run_start = self._offset()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._pass(tag)
        self._open[tag] += 1
        if _CONTAINER.fullmatch(tag):
            self._containers.append(self._offset())

    def handle_endtag(self, tag: str) -> None:
        self._pass(tag)
        if self._open[tag]:
            self._open[tag] -= 1
            if _CONTAINER.fullmatch(tag):
                self._containers.pop()

    def handle_comment(self, data: str) -> None:
        self._pass("")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def _pass(self, tag: str) -> None:
        if self._run_start is not None:
            is_frame = any(self._open[name] for name in _FRAME)
            if self._gap not in ("", "\n") or is_frame != self.blocks[-1].is_frame:
                is_verbatim = bool(self._open["pre"])
                self.blocks.append(_Block(self._gap or " ", is_verbatim, is_frame, self._containers[-1]))
            self.blocks[-1].runs.append((self._run_start, self._offset(), self._gap))
            self._run_start, self._gap = None, ""
        if _BLOCK.fullmatch(tag) or (tag == "br" and self._gap == "\n"):
            self._gap = "\n\n"
        elif tag in ("br", "td", "th") and self._gap != "\n\n":
            self._gap = "\n" if tag == "br" else "\t"

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def _run_text(self, start: int, end: int, block: _Block) -> str:
        run = self._page[start:end]
        return html.unescape(run if block.is_verbatim else re.sub("[ \t\r\n]+", " ", run))


def _choose(page: str, blocks: list[_Block]) -> list[_Block]:
    blocks = [block for block in blocks if block.text and not block.is_frame]
    # A word processor's export has no frame.
    if _EXPORTED.search(page[:4096]):
        return blocks
    import trafilatura

    whole = page if re.search("<(html|body)", page, re.IGNORECASE) else f"<html><body>{page}</body></html>"
    extract = trafilatura.extract(whole, include_comments=False, favor_recall=True) or ""
    lines, joined = set(map(_letters, re.split(r"[\n|]", extract))), _letters(extract)
    pieces = {joined[start : start + PIECE_CHARS] for start in range(len(joined))}

    def is_chosen(block: _Block) -> bool:
        letters = _letters(block.text)
        starts = range(0, len(letters) - PIECE_CHARS + 1, PIECE_CHARS)
        found = sum(letters[start : start + PIECE_CHARS] in pieces for start in starts)
        is_short_line = all(_letters(line) in lines for line in block.text.split("\n"))
        return bool(letters) and (is_short_line or (found > 1 and 2 * found > len(starts)))

    marks = list(map(is_chosen, blocks))
    containers = {block.container for block in compress(blocks, marks)}
    return [
        block
        for block, mark in zip(blocks, marks, strict=True)
        if mark or (block.container in containers and len(block.text) >= PROSE_CHARS)
    ] or blocks


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)
