"""`--output NAME.html`, for the commands that have it."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paraphrase.errors import InputError
from paraphrase.measuring.saving import check_destination, save

if TYPE_CHECKING:
    from paraphrase.documents.sources import Source
    from paraphrase.mining.results import Findings, Unit
    from paraphrase.report.contents import Report
    from paraphrase.results import Verdict

SUFFIXES = (".html", ".htm")


def is_report(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def check_report(path: Path, inputs: Sequence[Path]) -> None:
    """A web page may be an input too, alone or in a folder. An earlier report there may be replaced."""
    is_input = path.is_file() and any(
        each.exists() and (path.samefile(each) or path.resolve().is_relative_to(each.resolve()))
        for each in inputs
    )
    if is_input and not _is_earlier_report(path):
        cause = f"{path} is an input, and is never overwritten. Give --output another name."
        raise InputError("unwritable_file", cause)
    check_destination(path, SUFFIXES, Path(os.devnull), "--output")


def write_pair(
    path: Path,
    files: Sequence[Path],
    texts: Iterable[str],
    verdict: "Verdict",
    options: dict[str, Any],
    notes: Sequence[str],
) -> None:
    from paraphrase.options import Options
    from paraphrase.report.contents import Named, report_on_pair

    names = _names_of(files) if files else ["First text", "Second text"]
    for file, name in zip(files, names, strict=False):
        notes = [note.replace(_writable(str(file)), name, 1) for note in notes]
    a, b = map(Named, names, texts)
    _write(path, report_on_pair(a, b, verdict, Options(**options), notes))


def write_findings(
    path: Path,
    own: "Source",
    archive: "Source | None",
    findings: "Findings",
    unit: "Unit",
    passages: bool,
    options: dict[str, Any],
) -> None:
    from paraphrase.options import Options
    from paraphrase.report.contents import Named, report_on_findings

    sources = [own, archive] if archive else [own]
    titles = _names_of([source.path for source in sources])
    titled = list(zip(sources, titles, strict=True))

    def named(source: "Source", title: str) -> list[Named]:
        where = f"{title}, " if archive and (source.path.is_dir() or source.place_word != "file") else ""
        word = "" if source.place_word == "file" else f"{source.place_word} "
        return list(map(Named, (f"{where}{word}{place}" for place in source.places), source.texts))

    report = report_on_findings(
        " against ".join(titles),
        named(own, titles[0]),
        named(archive, titles[1]) if archive else None,
        findings,
        unit=unit,
        passages=passages,
        options=Options(**options),
        refused=[_retitled(line, source, title) for source, title in titled for line in source.problems],
        notes=[_retitled(line, source, title) for source, title in titled for line in source.notes],
    )
    _write(path, report)


def _write(path: Path, report: "Report") -> None:
    from paraphrase.report.packing import as_html

    try:
        save(path, as_html(report).encode())
    except OSError as error:
        raise InputError("unwritable_file", f"Cannot write {path}: {error.strerror or error}.") from None


def _is_earlier_report(path: Path) -> bool:
    from paraphrase.report.packing import MARK

    with path.open("rb") as file:
        return MARK.encode() in file.read(256)


def _names_of(files: Sequence[Path]) -> list[str]:
    """As short as still tells them apart."""
    names = list(map(_name_of, files))
    return names if len(set(names)) == len(names) else [_writable(str(file)) for file in files]


def _name_of(path: Path) -> str:
    return "standard input" if str(path) == "-" else _writable(Path(os.path.abspath(path)).name)  # noqa: PTH100


def _retitled(line: str, source: "Source", title: str) -> str:
    """A report is passed on, and need not tell where its files were kept."""
    path, line = _writable(str(source.path)), _writable(line)
    return title + line.removeprefix(path) if line.startswith((f"{path},", path + os.sep)) else line


def _writable(name: str) -> str:
    return name.encode(errors="backslashreplace").decode()
