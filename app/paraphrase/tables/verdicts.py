"""A verdict as cells of a row."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from paraphrase.tables.cells import as_json

PREFIX = "paraphrase_"
_FIELDS: dict[str, Any] = {
    "probability": float,
    "is_paraphrase": bool,
    "grade": str,
    "grades": ("precise", "near", "non"),
    "language": str,
    "model": str,
    "warnings": str,
}


class VerdictColumns:
    """The columns that verdicts add to a table.

    JSON Lines gets the fields as the service gives them. The other formats get a column for each figure
    (`grades_near`), the warnings as sentences, and the evidence and the alignments as JSON.
    A name that one of the `taken` columns has already gets a prefix.
    """

    def __init__(
        self,
        output: str | Path,
        *,
        articles: bool = False,
        explain: bool = False,
        errors: bool = False,
        taken: Collection[str] = (),
    ) -> None:
        self._suffix = Path(output).suffix.lower()
        self._is_flat = self._suffix != ".jsonl"
        fields = _FIELDS | ({"coverage": ("a", "b"), "alignments": str} if articles else {})
        fields |= ({"evidence": str} if explain else {}) | ({"error": str} if errors else {})
        self._paths: dict[str, tuple[str, str | None]] = {}
        self.types: dict[str, Any] = {}
        self.renamed: dict[str, str] = {}
        # Spreadsheets and SQL engines take `Grade` and `grade` for one name.
        used = {name.casefold() for name in taken}
        for field, kind in fields.items():
            for part in kind if self._is_flat and isinstance(kind, tuple) else (None,):
                name = usual = f"{field}_{part}" if part else field
                while name.casefold() in used:
                    name = self.renamed[usual] = PREFIX + name
                self._paths[name] = field, part
                self.types[name] = float if part else kind
        self.names = list(self._paths)

    def cells(self, verdict: Mapping[str, Any]) -> dict[str, Any]:
        """`verdict` is a `model_dump(mode="json")`, or `{"error": message}`."""
        cells = {}
        for name, (field, part) in self._paths.items():
            value = verdict.get(field)
            if value is not None and part:
                value = value[part]
            elif value is not None and field == "warnings" and self._is_flat:
                value = " ".join(warning["message"] for warning in value) or None
            elif isinstance(value, list | dict) and self._suffix == ".xlsx":
                value = _within_a_cell(as_json(value))
            cells[name] = value
        return cells


def _within_a_cell(evidence: str) -> str:
    """The verdict is worth having without it."""
    from paraphrase.tables.xlsx import fits_cell

    return evidence if fits_cell(evidence) else "Too long for a cell. A .jsonl or .parquet output holds it."
