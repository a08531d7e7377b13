"""A program that prints the lines of the PDF on its standard input, as JSON.

It runs by itself because PDFium is not thread-safe, and a file can make it crash or unpack without end.
"""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any

MAX_PAGES = 1000
MAX_CHARS = 3_000_000
MAX_MEMORY_BYTES = 1 << 30
MAX_SECONDS = 20
# PDFium's stand-in for a hyphen at a line's end.
END_HYPHEN = "\x02"
# A gap of this many line heights parts the cells of a table. Justified text has narrower ones.
CELL_GAP = 3
_NOTE_FOLLOWS = re.compile(r"(?:[^\W\d]{3}|\D[.,;:!?)\"”»。，])\Z")

Box = tuple[float, float, float, float]  # left, top, right, bottom, from the top left of the page as shown


def read_pages(data: bytes) -> dict[str, Any]:
    import pypdfium2 as pdfium

    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        return {"fault": "locked" if is_locked else "damaged"}
    if len(document) > MAX_PAGES:
        return {"fault": "long"}
    pages, chars = [], 0
    for page in document:
        text = page.get_textpage()
        if (chars := chars + text.count_chars()) > MAX_CHARS:
            return {"fault": "long"}
        has_picture = any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
        pages.append(
            {"height": page.get_height(), "has_picture": has_picture, "lines": [*_lines(page, text)]}
        )
        page.close()
    return {"pages": pages}


def _lines(page: Any, text: Any) -> Iterator[list[Any]]:
    """In the order of the file, which for word processors and browsers is that of reading."""
    from pypdfium2.raw import FPDFText_GetUnicode

    codes = (FPDFText_GetUnicode(text.raw, index) for index in range(text.count_chars()))
    characters = "".join(chr(code) if 0 < code <= sys.maxunicode else "\ufffd" for code in codes)
    (west, south, east, north), turns = page.get_bbox(), page.get_rotation() // 90

    def box(index: int) -> Box:
        left, bottom, right, top = text.get_charbox(index, loose=True)
        width, height = east - west, north - south
        found = left - west, north - top, right - west, north - bottom
        for _ in range(turns):
            found, width, height = (height - found[3], found[0], height - found[1], found[2]), height, width
        return found

    words, line = "", [0.0] * 4
    end = 0
    for word in re.finditer(rf"\d+|[^\s\d{END_HYPHEN}]+{END_HYPHEN}?|{END_HYPHEN}", characters):
        first, last = box(word.start()), box(word.end() - 1)
        space, end = " " * (word.start() > end), word.end()
        height, middle = line[3] - line[1], (first[1] + first[3]) / 2
        if words and line[1] <= middle <= line[3]:
            is_raised = first[3] - first[1] < 0.85 * height and first[3] < line[3] - 0.15 * height
            space = "\t" if first[0] - line[2] > CELL_GAP * height else space
            # The number of a footnote is no figure of the text.
            if not (is_raised and word[0].isdigit() and _NOTE_FOLLOWS.search(words[-3:])):
                words += space + word[0]
            line[0], line[2] = min(line[0], first[0], last[0]), max(line[2], first[2], last[2])
            if first[3] - first[1] > height:
                line[1], line[3] = first[1], first[3]
        else:
            if words:
                yield [words, *line]
            words, line = word[0], [min(first[0], last[0]), first[1], max(first[2], last[2]), first[3]]
    if words:
        yield [words, *line]


def _limit_this_process() -> None:
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: MAX_SECONDS}
        # macOS refuses a limit on memory.
        limits |= {resource.RLIMIT_AS: MAX_MEMORY_BYTES} if sys.platform == "linux" else {}
        for kind, most in limits.items():
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard), hard))


if __name__ == "__main__":
    _limit_this_process()
    print(json.dumps(read_pages(sys.stdin.buffer.read())))
