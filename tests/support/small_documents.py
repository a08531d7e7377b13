"""Documents built by hand, for what LibreOffice and Chromium do not write."""

import io
import zipfile
import zlib

_LINKS = '<Relationships><Relationship Type="x/officeDocument" Target="word/document.xml"/></Relationships>'


def package(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def docx(body, prolog=""):
    document = f'{prolog}<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>'
    return package({"_rels/.rels": _LINKS, "word/document.xml": document})


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def pdf(text, pages=1):
    """One line on each page. PDFium rebuilds the missing table of objects."""
    stream = zlib.compress(f"BT /F 12 Tf 72 400 Td ({text}) Tj ET".encode())
    page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 3 0 R/Resources<</Font<</F 4 0 R>>>>>>"
    kids = b" ".join(b"%d 0 R" % (5 + number) for number in range(pages))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%b]>>" % (pages, kids),
        b"<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream" % (len(stream), stream),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        *[page] * pages,
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % each for each in enumerate(objects, start=1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"
