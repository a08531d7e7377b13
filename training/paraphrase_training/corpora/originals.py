"""MSRPC and ParaPhraser in the formats that their makers publish."""

import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from paraphrase_training.corpora.files import CorpusError, read_text

_PARAPHRASER_GRADES = {"1": "precise", "0": "near", "-1": "non"}


def read_msrpc(path: Path) -> list[dict[str, Any]]:
    """Tab-separated with a header. Quotes are not escaped, so a CSV reader would join rows."""
    rows = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip() and not line.startswith("Quality"):
            fields = line.split("\t")
            if len(fields) != 5 or fields[0] not in ("0", "1"):
                raise CorpusError(f"{path}, line {number}: expected a label, two ids and two sentences.")
            rows.append({"label": int(fields[0]), "text_a": fields[3], "text_b": fields[4]})
    return rows


def read_paraphraser(path: Path) -> list[dict[str, Any]]:
    # The files declare the encoding "UTF8", which the XML parser does not know.
    text = re.sub(r"^\s*<\?xml[^>]*\?>", "", read_text(path))
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise CorpusError(f"{path} is not XML: {error}") from error
    rows = []
    for number, pair in enumerate(root.iter("paraphrase"), start=1):
        values = {value.get("name"): (value.text or "").strip() for value in pair}
        try:
            grade = _PARAPHRASER_GRADES[values["class"]]
            rows.append({"text_a": values["text_1"], "text_b": values["text_2"], "grade": grade})
        except KeyError as error:
            raise CorpusError(
                f"{path}, pair {number}: needs text_1, text_2 and a class of 1, 0 or -1."
            ) from error
    return rows
