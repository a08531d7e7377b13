"""One essay, as LibreOffice and Chromium write it in each format."""

import base64
import re
import shutil
import subprocess

SOFFICE = shutil.which("soffice")

TITLE = "Why the Harbour Silted Up"
HEADER = "History 204, spring term"
FIRST = (
    "The harbour of Wexmouth was once the busiest on the coast, and its well-known fleet carried wool to "
    "Flanders. The council did not dredge the channel after 1620, although the merchants asked for it twice."
)
NOTE = "The petitions survive in the county archive."
TABLE = [["Year", "Ships"], ["1610", "412"]]
FOREIGN = ["Гавань заилилась за сорок лет, и купцы ушли.", "港口在四十年间逐渐淤塞，商人也随之离开。"]
_CAUSES = ["storms", "farming", "mills", "ballast", "taxes", "war", "plague", "neglect", "rivals", "fire"]
# Enough to run over columns and pages in mid-sentence.
BODY = [
    f"Another cause was {cause}, which the chroniclers of the town describe at length and with some "
    f"bitterness. In the year {1621 + number} the depth at the quay fell by {number + 2} inches, so that the "
    "larger vessels had to anchor outside the bar and send their cargo ashore in lighters, at a cost that "
    f"few owners would bear. Later writers blamed {cause} alone, but the accounts of the port tell a longer "
    "and less tidy story than theirs."
    for number, cause in enumerate(_CAUSES)
]
ESSAY = "\n\n".join([TITLE, FIRST, "\n".join(map("\t".join, TABLE)), *FOREIGN, *BODY, NOTE])

_CHANGE = "<office:change-info><dc:date>2024-01-01T00:00:00</dc:date></office:change-info>"
_MARKED_FIRST = (
    FIRST.replace("not ", '<text:change-start text:change-id="i"/>not <text:change-end text:change-id="i"/>')
    .replace("twice", '<text:change text:change-id="d"/>twice')
    .replace("wool", '<text:a xlink:href="https://example.org/wool">wool</text:a>')
    .replace("coast", 'co<text:span text:style-name="B">ast</text:span>')
    .replace("fleet", 'fleet<text:span text:style-name="Hidden"> unseen</text:span>')
    .replace("channel", "channel<office:annotation><text:p>Check this.</text:p></office:annotation>")
    .replace(
        "Flanders.",
        'Flanders.<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation>'
        f"<text:note-body><text:p text:style-name='Footnote'>{NOTE}</text:p></text:note-body></text:note>",
    )
)
_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_ROWS = "".join(
    "<table:table-row>"
    + "".join(f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>" for cell in row)
    + "</table:table-row>"
    for row in TABLE
)


def _paragraphs(texts, tag="text:p", attributes=' text:style-name="P"'):
    return "".join(f"<{tag}{attributes}>{text}</{tag}>" for text in texts)


_FLAT_ODT = f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="{_ODF}:office:1.0" xmlns:text="{_ODF}:text:1.0" xmlns:style="{_ODF}:style:1.0"
 xmlns:table="{_ODF}:table:1.0" xmlns:fo="{_ODF}:xsl-fo-compatible:1.0" xmlns:xlink="http://www.w3.org/1999/xlink"
 xmlns:dc="http://purl.org/dc/elements/1.1/" office:version="1.3"
 office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>
 <style:style style:name="Footnote" style:family="paragraph">
  <style:text-properties fo:font-size="10pt"/></style:style>
</office:styles>
<office:automatic-styles>
 <style:style style:name="P" style:family="paragraph">
  <style:paragraph-properties fo:margin-bottom="3mm"/></style:style>
 <style:style style:name="B" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>
 <style:style style:name="Hidden" style:family="text">
  <style:text-properties text:display="none"/></style:style>
 <style:style style:name="Two" style:family="section"><style:section-properties>
  <style:columns fo:column-count="2" fo:column-gap="1cm"/></style:section-properties></style:style>
 <style:page-layout style:name="Page">
  <style:page-layout-properties fo:page-width="21cm" fo:page-height="29.7cm" fo:margin="2cm"/>
 </style:page-layout>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page">
 <style:header><text:p>{HEADER}</text:p></style:header>
 <style:footer><text:p>Page <text:page-number/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>
 <text:tracked-changes text:track-changes="false">
  <text:changed-region text:id="i"><text:insertion>{_CHANGE}</text:insertion></text:changed-region>
  <text:changed-region text:id="d"><text:deletion>{_CHANGE}<text:p>never </text:p></text:deletion>
  </text:changed-region>
 </text:tracked-changes>
 {_paragraphs([TITLE, _MARKED_FIRST])}
 <table:table><table:table-column table:number-columns-repeated="2"/>{_ROWS}</table:table>
 {_paragraphs(FOREIGN)}
 <text:section text:name="Columns" text:style-name="Two">{_paragraphs(BODY)}</text:section>
</office:text></office:body></office:document>"""

# A macro writes every format in one start of LibreOffice. A PDF is printed once the changes are accepted.
_MACRO = """
Function Setting(key, content)
  Dim made As New com.sun.star.beans.PropertyValue
  made.Name = key
  made.Value = content
  Setting = made
End Function
Sub Main
  On Error GoTo Finish
  folder = "{folder}/"
  essay = StarDesktop.loadComponentFromURL(folder + "essay.fodt", "_blank", 0, Array())
  word = Setting("FilterName", "MS Word 2007 XML")
  odt = Setting("FilterName", "writer8")
  pdf = Setting("FilterName", "writer_pdf_Export")
  essay.storeToURL(folder + "essay.docx", Array(word))
  essay.storeToURL(folder + "essay.odt", Array(odt))
  essay.storeToURL(folder + "essay.rtf", Array(Setting("FilterName", "Rich Text Format")))
  essay.storeToURL(folder + "old.doc", Array(Setting("FilterName", "MS Word 97")))
  Dim cipher As New com.sun.star.beans.NamedValue, password As New com.sun.star.beans.NamedValue
  cipher.Name = "CryptoType" : cipher.Value = "Standard"
  password.Name = "OOXPassword" : password.Value = "x"
  essay.storeToURL(folder + "locked.docx", Array(word, Setting("EncryptionData", Array(cipher, password))))
  essay.storeToURL(folder + "locked.odt", Array(odt, Setting("Password", "x")))
  commands = createUnoService("com.sun.star.frame.DispatchHelper")
  commands.executeDispatch(essay.CurrentController.Frame, ".uno:AcceptAllTrackedChanges", "", 0, Array())
  essay.storeToURL(folder + "essay.pdf", Array(pdf))
  secret = Array(Setting("EncryptFile", True), Setting("DocumentOpenPassword", "x"))
  essay.storeToURL(folder + "locked.pdf", Array(pdf, Setting("FilterData", secret)))
Finish:
  On Error Resume Next
  essay.close(True)
  StarDesktop.terminate()
End Sub"""
_LIBRARY = 'xmlns:library="http://openoffice.org/2000/library"'
_PROFILE = {
    "basic/script.xlc": f'<library:libraries {_LIBRARY}><library:library library:name="Standard" '
    'library:link="false"/></library:libraries>',
    "basic/Standard/script.xlb": f'<library:library {_LIBRARY} library:name="Standard">'
    '<library:element library:name="Saving"/></library:library>',
    "basic/Standard/Saving.xba": '<script:module xmlns:script="http://openoffice.org/2000/script" '
    f'script:name="Saving" script:language="StarBasic">{_MACRO}</script:module>',
    # Or the first start would replace the macros with its own.
    "registrymodifications.xcu": '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
    '<item oor:path="/org.openoffice.Setup/Office"><prop oor:name="ooSetupInstCompleted">'
    "<value>true</value></prop></item></oor:items>",
}


def write_with_libreoffice(folder):
    (folder / "essay.fodt").write_text(_FLAT_ODT, encoding="utf-8")
    for name, content in _PROFILE.items():
        path = folder / "profile/user" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content.format(folder=folder.as_uri()))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [SOFFICE, profile, "--headless", "--norestore", "macro:///Standard.Saving.Main"]
    subprocess.run(command, check=True, capture_output=True, timeout=180)


def web_page(title, paragraphs):
    """In the frame of one site."""
    links = "".join(f'<li><a href="/{cause}">All about {cause}</a></li>' for cause in _CAUSES)
    return f"""<!DOCTYPE html>
<html><head><meta charset="utf-8"><title>The Coastal Review</title>
<style>article {{ columns: 2; font: 15pt serif }} @media print {{ .frame {{ display: none }} }}</style>
<script>window.greeting = "Welcome to the Coastal Review, where 1 < 2.";</script></head>
<body><div class="frame menu"><ul>{links}</ul></div>
<div class="frame cookie-banner">We use cookies to count our readers. By reading on you agree to that.</div>
<article><h1>{title}</h1>
{_paragraphs(paragraphs, "p", "")}</article>
<aside class="frame"><h2>Most read</h2><ul>{links}</ul></aside>
<footer class="frame"><p>Copyright The Coastal Review. No part may be reproduced.</p></footer>
</body></html>"""


def write_with_chromium(browser, folder):
    page = browser.new_page()
    page.set_content(web_page(TITLE, [FIRST.replace("coast", "co<b>ast</b>"), *FOREIGN, *BODY]))
    (folder / "page.html").write_text(page.content(), encoding="utf-8")
    archive = page.context.new_cdp_session(page).send("Page.captureSnapshot")["data"]
    (folder / "page.mhtml").write_bytes(archive.encode())
    margins = dict.fromkeys(("top", "bottom", "left", "right"), "15mm")
    page.pdf(path=folder / "page.pdf", display_header_footer=True, margin=margins)
    # Justified, indented and not spaced, as in a book, with a soft hyphen in each long word.
    broken = [re.sub(r"\b([a-z]{3})([a-z]{4,})", r"\1&shy;\2", text) for text in [FIRST, *BODY]]
    style = "margin: 0; width: 16em; text-indent: 2em; text-align: justify"
    page.set_content(_paragraphs(broken, "p", f' style="{style}"'))
    page.pdf(path=folder / "book.pdf", margin=margins)
    picture = base64.b64encode(page.screenshot(type="jpeg", quality=20)).decode()
    scan = f'<img width="600" src="data:image/jpeg;base64,{picture}">'
    for name, content in (("scan", scan), ("half", f'<p style="break-after: page">{FIRST}</p>{scan}')):
        page.set_content(content)
        page.pdf(path=folder / f"{name}.pdf")
    page.close()
