"""Packs the scripts, the styles and a report's contents into one file that reaches nothing outside itself."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path

from paraphrase.report.contents import Report

FOLDER = Path(__file__).with_name("static")
STYLES = ("base.css", "result.css", "report.css")
# The page fills this in too, when it saves a report.
BLANK = '"CONTENTS"'
MARK = '<meta name="generator" content="Paraphrase report">'

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)
_EXPORT = re.compile("^export ", re.MULTILINE)
# The texts are there whole, so a span needs only its ends.
_SPANS = {"a": {"text"}, "b": {"text"}}
_REPEATED = {
    "alignments": {"__all__": _SPANS},
    "left_out": {side: {"__all__": {"text"}} for side in "ab"},
}


def as_html(report: Report) -> str:
    contents = report.model_dump_json(exclude={"pairs": {"__all__": {"verdict": _REPEATED}}})
    # Without a `<`, nothing in a text or a name can end the element that holds it.
    return blank_report().replace(BLANK, contents.replace("<", "\\u003c"))


@cache
def blank_report() -> str:
    style = "".join(map(_read, STYLES))
    script = _with_imports("saved.js", set())
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{MARK}
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Paraphrase report</title>
<style>{style}</style>
</head>
<body>
<noscript><p class="notice">Open this report in a web browser with JavaScript on.</p></noscript>
<main id="report"></main>
<script type="application/json" id="contents">{BLANK}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def _with_imports(name: str, seen: set[str]) -> str:
    """Modules joined into one, each after those it imports. So no two may declare the same name."""
    if name in seen:
        return ""
    seen.add(name)
    source = _read(name)
    imported = "".join(_with_imports(each, seen) for each in _IMPORT.findall(source))
    return imported + _EXPORT.sub("", _IMPORT.sub("", source))


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
