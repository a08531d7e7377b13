"""PDF: from lines placed on pages back to paragraphs, without running headers and page numbers."""

import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

from paraphrase.documents import pdf_lines
from paraphrase.documents.pdf_lines import END_HYPHEN, MAX_CHARS, MAX_MEMORY_BYTES, MAX_PAGES, MAX_SECONDS
from paraphrase.documents.refusals import MEGABYTE, Unreadable, locked, too_large
from paraphrase.errors import SetupError

# The limit on processor time comes first, where the system has one.
WAIT_SECONDS = 3 * MAX_SECONDS
# A scanner's stamp is shorter than this.
LEAST_PAGE_CHARS = 60
# Running headers and footers lie within this share of the height from an edge; a browser's own are nearer.
MARGIN_SHARE = 0.13
# Lines that start within this many points of each other are in one column, indented or not.
INDENT = 40

_PAGE_NUMBER = re.compile(r"\W*(?:page|стр|страница|第)?\W*\d{1,4}\s*(?:(?:of|из|/)\s*\d{1,4}|页)?\W*", re.I)
_NOTE_NUMBER = re.compile(r"(?:\d{1,3}(?!\d)\.?|[*†‡])\s*")
_BULLET = re.compile(r"[•●○■▪◦‣\uf0a7\uf0b7]|\[\d+\] ")
_FINISHED = re.compile(r"[.!?:。！？][\"”’»)]*\Z")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u2e80-\u9fff\uff00-\uffef]")
# Browsers break words with these, which PDFium does not take for hyphens.
_SET_HYPHEN = re.compile(r"(?<=[^\W\d])[\u2010\xad]\Z")
_NO_LETTER = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")


class Line(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def size(self) -> float:
        return self.bottom - self.top


def read_pdf(data: bytes, warnings: dict[str, str]) -> str:
    found = _extract(data)
    pages = [
        [Line(_SET_HYPHEN.sub(END_HYPHEN, text), *box) for text, *box in page["lines"]] for page in found
    ]
    sizes = Counter[float]()
    for line in (line for lines in pages for line in lines):
        sizes[round(line.size, 1)] += len(line.text)
    size = max(sizes, key=sizes.__getitem__, default=0)
    pages = _without_margins(pages, [page["height"] for page in found], size)

    lengths = [sum(len(line.text) for line in lines) for lines in pages]
    scans = [
        at + 1 for at, page in enumerate(found) if page["has_picture"] and lengths[at] < LEAST_PAGE_CHARS
    ]
    if scans and max(lengths) < LEAST_PAGE_CHARS:
        raise Unreadable("is a scan: pictures, and no text. Put it through text recognition (OCR) first.")
    if scans:
        listed = ", ".join(map(str, scans[:10])) + "…" * (len(scans) > 10)
        warnings["pages_without_text"] = f"has pages that are only pictures, which were not read: {listed}."

    body, notes = zip(*(_split_notes(lines, size) for lines in pages), strict=True) if pages else ((), ())
    text = "\n\n".join(
        filter(None, (_flow([line for lines in part for line in lines]) for part in (body, notes)))
    )
    if 4 * len(_NO_LETTER.findall(text)) > len(text):
        raise Unreadable("has fonts that do not say which letters they draw. Export it again, or use OCR.")
    return _mend_hyphens(text, sum(map(len, pages)))


def _extract(data: bytes) -> list[dict[str, Any]]:
    command = [sys.executable, "-P", pdf_lines.__file__]
    overrun = f"is damaged, or needs over {MAX_SECONDS} s or {MAX_MEMORY_BYTES // MEGABYTE:,} MB to unpack."
    try:
        run = subprocess.run(command, input=data, capture_output=True, timeout=WAIT_SECONDS, check=True)
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        raise Unreadable(f"{overrun} Print it to a new PDF, or in parts.") from None
    except OSError as error:
        raise SetupError(f"Cannot start the PDF reader: {error.strerror}.") from None
    match json.loads(run.stdout):
        case {"pages": pages}:
            return list(pages)
        case {"fault": "locked"}:
            raise locked()
        case {"fault": "long"}:
            raise too_large(f"a PDF may have {MAX_PAGES:,} pages and {MAX_CHARS:,} characters")
    raise Unreadable("is damaged or cut short. Export it again.")


def _without_margins(pages: list[list[Line]], heights: Sequence[float], size: float) -> list[list[Line]]:
    def depth(line: Line, height: float) -> float:
        return min(line.bottom, height - line.top) / (height * MARGIN_SHARE or 1)

    def key(line: Line) -> tuple[str, int]:
        # More numbers than a date and a page's make a table's row.
        return re.sub(r"\d+", "#", line.text, count=6), round(line.top / 4)

    margins = [
        [line for line in lines if depth(line, at) < 1] for lines, at in zip(pages, heights, strict=True)
    ]
    repeats = Counter(each for lines in margins for each in set(map(key, lines)))

    def is_running(line: Line, number: int) -> bool:
        if (deep := depth(line, heights[number - 1])) >= 1:
            return False
        # A third, since left and right pages may have different headers.
        if repeats[key(line)] >= max(2, len(pages) / 3) or (deep < 0.35 and line.size < 0.9 * size):
            return True
        is_numbered = _PAGE_NUMBER.fullmatch(line.text) or re.fullmatch(
            rf"[^\W\d]+ {number}|[ivx]+", line.text
        )
        return bool(is_numbered) and _is_outermost(line, pages[number - 1])

    return [[line for line in lines if not is_running(line, at)] for at, lines in enumerate(pages, start=1)]


def _is_outermost(line: Line, page: Sequence[Line]) -> bool:
    return all(other.bottom > line.top for other in page) or all(other.top < line.bottom for other in page)


def _split_notes(lines: list[Line], size: float) -> tuple[list[Line], list[Line]]:
    """Footnotes are small, numbered and under the body, where they would cut the page's last sentence."""
    floor = max((line.top for line in lines if line.size >= 0.92 * size), default=None)
    under = [line for line in lines if floor is not None and line.top > floor]
    if floor is None or not under or not _NOTE_NUMBER.match(under[0].text):
        return lines, []
    notes = [
        line._replace(text=_NOTE_NUMBER.sub("\n", line.text, 1)) if _NOTE_NUMBER.match(line.text) else line
        for line in under
    ]
    return [line for line in lines if line.top <= floor], notes


def _flow(lines: Sequence[Line]) -> str:
    # In line heights, since a heading's lines are further apart.
    steps = [
        (b.top - a.top) / a.size for a, b in pairwise(lines) if 0.5 * a.size < b.top - a.top < 3 * a.size
    ]
    step = median(steps) if steps else 0
    edges = _right_edges(lines)
    joined = (a.text + _joint(a, b, step, edges[round(a.left / 10)]) for a, b in pairwise(lines))
    text = "".join([*joined, *(line.text for line in lines[-1:])])
    return re.sub(" ?\n+", "\n\n", text).strip()


def _right_edges(lines: Sequence[Line]) -> dict[int, float]:
    """Where full lines end, by the tens of points at which they start."""
    rights = defaultdict(list)
    for line in lines:
        rights[round(line.left / 10)].append(line.right)

    def column(start: int) -> Iterator[float]:
        for near in range(start - INDENT // 10, start + INDENT // 10 + 1):
            yield from rights.get(near, ())

    ends = {start: sorted(column(start)) for start in rights}
    return {
        start: some[len(some) * 4 // 5] if len(some) > 1 else float("inf") for start, some in ends.items()
    }


def _joint(line: Line, following: Line, step: float, edge: float) -> str:
    """What stood between two lines before the paragraph was wrapped."""
    is_unspaced = bool(_UNSPACED.match(line.text[-1:]) or _UNSPACED.match(following.text))
    space = "" if is_unspaced or re.search(r"\S[-–—/]\Z", line.text[-2:]) else " "
    is_finished = _FINISHED.search(line.text[-6:])
    if line.text.endswith(END_HYPHEN):
        return ""
    word = following.text[:2] if _UNSPACED.match(following.text) else following.text.partition(" ")[0]
    word_width = (following.right - following.left) * (len(word) + 2) / max(1, len(following.text))
    is_full = line.right + 1.2 * word_width >= edge
    is_resized = abs(following.size - line.size) > 0.15 * line.size
    is_apart = is_resized or following.top - line.top > 1.25 * step * line.size
    is_item = "\t" in line.text + following.text or _BULLET.match(following.text)
    goes_on = following.text[:1].islower() or (is_unspaced and is_full and not is_item)
    if not is_finished and goes_on and (is_full or not is_apart):
        return space
    is_indented = is_finished and line.size < following.left - line.left < 2 * INDENT
    # The space between paragraphs does not show at the foot of a column, and a sentence is whole either way.
    is_apart |= bool(is_finished and not goes_on and following.top < line.top)
    return "\n" if is_apart or is_indented or is_item or not is_full else space


def _mend_hyphens(text: str, lines: int) -> str:
    """A broken word and a compound look alike at a line's end, so the rest of the text decides."""
    broken = re.compile(rf"(?<!\w)(\w*+){END_HYPHEN}(?=(\w*))")
    words = set(re.findall(r"\w+(?:-\w+)*", re.sub(rf"(?<!\w)\w*+{END_HYPHEN}\w*", " ", text).casefold()))
    halves = broken.findall(text.casefold())
    # Most word processors break only at the hyphens that were typed.
    is_hyphenated = any(a + b in words for a, b in halves) or len(halves) >= max(3, lines / 15)

    def mend(found: re.Match[str]) -> str:
        a, b = found[1].casefold(), found[2].casefold()
        is_compound = (
            f"{a}-{b}" in words or not found[2].islower() or (min(len(a), len(b)) > 2 and {a, b} <= words)
        )
        return found[1] + "-" * (a + b not in words and (is_compound or not is_hyphenated))

    return broken.sub(mend, text)
