"""Word and OpenDocument text, read as with every tracked change accepted.

Running headers, comments and hidden text are not the text. Footnotes follow the body, and a text box follows
its paragraph, so that neither cuts a sentence in two.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from paraphrase.documents.refusals import MEGABYTE, Unreadable, locked, too_large

MAX_PART_BYTES = 32 * MEGABYTE
MAX_PART_TAGS = 500_000
MAX_PART_ATTRIBUTES = 1_000_000

_WORD_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted and moved text, a drawing's second copy for older programs, and reading aids over characters.
_WORD_SKIPPED = frozenset(("del", "moveFrom", "Fallback", "rt", "pPr", "rPr"))
_ODT_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_ODT_SKIPPED = frozenset(("tracked-changes", "annotation", "note-citation", "ruby-text", "forms"))


def read_package(data: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        names = set(package.namelist())
        if "mimetype" in names and b"opendocument.text" in _unpack(package, "mimetype"):
            if b"encryption-data" in _unpack(package, "META-INF/manifest.xml"):
                raise locked()
            return _OpenDocument().read(_parse(package, "content.xml"))
        if "_rels/.rels" in names:
            links = {link.get("Type", "").rpartition("/")[2]: link for link in _parse(package, "_rels/.rels")}
            main = links["officeDocument"].attrib["Target"].lstrip("/")
            if (folder := posixpath.dirname(main)) == "word":
                parts = [name for kind in ("foot", "end") if (name := f"{folder}/{kind}notes.xml") in names]
                return _Word().read(_parse(package, main), (_parse(package, name) for name in parts))
    raise Unreadable("is a zip archive, a workbook or slides. Unpack it, or save its text as .docx or PDF.")


def _unpack(package: zipfile.ZipFile, name: str) -> bytes:
    member = package.getinfo(name)
    if member.flag_bits & 1:
        raise locked()
    # No word processor uses the other methods, and Python unpacks those with no limit.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    if member.file_size > MAX_PART_BYTES:
        raise too_large(f"its text unpacks to over {MAX_PART_BYTES // MEGABYTE} MB")
    with package.open(member) as file:
        return file.read(MAX_PART_BYTES)


def _parse(package: zipfile.ZipFile, name: str) -> Element:
    """Without namespaces, which differ between the versions of each format."""
    xml = _unpack(package, name)
    if xml.count(b"<") > MAX_PART_TAGS or xml.count(b"=") > MAX_PART_ATTRIBUTES:
        raise too_large(f"its text has over {MAX_PART_TAGS:,} tags or {MAX_PART_ATTRIBUTES:,} attributes")
    root: Element = fromstring(xml, forbid_dtd=True)
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
        node.attrib = {key.rpartition("}")[2]: value for key, value in node.items()}
    return root


def _tidy(text: str) -> str:
    return re.sub(r"\n\s*\n", "\n\n", text).strip()


def _row(cells: Iterable[str]) -> str:
    return "\t".join(map(_tidy, cells)).strip() + "\n"


class _Word:
    def __init__(self) -> None:
        self._cited: set[tuple[str, str | None]] = set()
        self._boxes: list[str] = []

    def read(self, document: Element, note_parts: Iterable[Element]) -> str:
        body = self._text(document)
        notes = (note for part in note_parts for note in part if (note.tag, note.get("id")) in self._cited)
        return _tidy("\n\n".join([body, *(_tidy(self._text(note)) for note in notes)]))

    def _text(self, node: Element) -> str:
        if node.tag in _WORD_SKIPPED or (node.tag == "r" and _is_hidden(node)):
            return ""
        match node.tag:
            case "t":
                return node.text or ""
            case "footnoteReference" | "endnoteReference":
                self._cited.add((node.tag.removesuffix("Reference"), node.get("id")))
            case "txbxContent":
                before, self._boxes = self._boxes, []
                box = "".join(map(self._text, node))
                self._boxes = [*before, box]
                return ""
            case "tr":
                return _row(self._text(cell) for cell in node if cell.tag not in ("trPr", "tblPrEx"))
        text = _WORD_CHARACTERS.get(node.tag, "") + "".join(map(self._text, node))
        # A paragraph whose end was deleted runs on into the next.
        if node.tag == "tbl" or (node.tag == "p" and node.find("pPr/rPr/del") is None):
            text, self._boxes = "\n\n".join([text, *self._boxes, ""]), []
        return text


def _is_hidden(run: Element) -> bool:
    mark = run.find("rPr/vanish")
    return mark is not None and mark.get("val") not in ("0", "false", "off")


class _OpenDocument:
    def __init__(self) -> None:
        self._notes: list[str] = []
        self._hidden_styles: set[str | None] = set()

    def read(self, content: Element) -> str:
        hidden = content.iterfind("automatic-styles/style/text-properties[@display='none']/..")
        self._hidden_styles = {style.get("name") for style in hidden}
        return _tidy("\n\n".join([self._blocks(content.findall("body")[0]), *self._notes]))

    def _blocks(self, node: Element) -> str:
        if self._is_skipped(node):
            return ""
        if node.tag in ("p", "h"):
            boxes: list[str] = []
            return "\n\n".join([self._line(node, boxes), *boxes, ""])
        if node.tag == "table-row":
            return _row(map(self._blocks, node))
        return "".join(map(self._blocks, node)) + "\n" * (node.tag == "table")

    def _line(self, node: Element, boxes: list[str]) -> str:
        text = _ODT_CHARACTERS.get(node.tag, "") + re.sub("[ \t\r\n]+", " ", node.text or "")
        for child in node:
            if child.tag == "note":
                self._notes.append(self._blocks(child))
            # Only drawings are anchored.
            elif child.tag == "frame" or "anchor-type" in child.attrib:
                boxes.append(self._blocks(child))
            elif not self._is_skipped(child):
                text += self._line(child, boxes)
            text += re.sub("[ \t\r\n]+", " ", child.tail or "")
        return text

    def _is_skipped(self, node: Element) -> bool:
        return node.tag in _ODT_SKIPPED or node.get("style-name", "") in self._hidden_styles
