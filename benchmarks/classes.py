"""Mines three model-written classes of essays, saved in mixed formats, as a teacher would."""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import paraphrase_training
from paraphrase.cli.main import main as paraphrase
from paraphrase_training.corpora.files import read_rows

CLASSES = Path(paraphrase_training.__file__).parent / "suite/classes"
FORMATS = ("docx", "pdf", "odt", "rtf", "html", "txt")
KINDS = ("copy", "close", "lifted", "loose")


def save_in_mixed_formats(work: Path) -> None:
    """LibreOffice starts once for each format."""
    essays = sorted(CLASSES.glob("*/*.txt"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for turn, suffix in enumerate(FORMATS):
            copies = {
                Path(shutil.copy(essay, folder / f"{essay.parent.name}-{essay.name}")): essay
                for essay in essays[turn :: len(FORMATS)]
            }
            if suffix != "txt":
                profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
                flags = [
                    "--headless",
                    "--infilter=Text (encoded):UTF8",
                    "--convert-to",
                    suffix,
                    "--outdir",
                    name,
                ]
                subprocess.run(["soffice", profile, *flags, *copies], check=True, capture_output=True)
            for copy, essay in copies.items():
                (work / essay.parent.name).mkdir(parents=True, exist_ok=True)
                shutil.move(
                    copy.with_suffix(f".{suffix}"), work / essay.parent.name / f"{essay.stem}.{suffix}"
                )


def pair_of(*names: str) -> frozenset[str]:
    return frozenset(Path(name).stem for name in names)


def measure(folder: Path, flags: list[str]) -> str:
    output = folder.with_suffix(".jsonl")
    if paraphrase(["mine", str(folder), "--output", str(output), "--passages", *flags]):
        raise SystemExit(f"{folder} could not be mined.")
    rows = json.loads((CLASSES / folder.name / "truth.json").read_text())
    truth = {pair_of(row["a"], row["b"]): row["kind"] for row in rows}
    listed = {pair_of(row["place_a"], row["place_b"]) for row in read_rows(output)}
    found, known = Counter(truth.get(pair, "innocent") for pair in listed), Counter(truth.values())
    cells = " | ".join(f"{found[kind]} of {known[kind]}" for kind in KINDS)
    return f"| {folder.name} | {cells} | {found['innocent']} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, help="keep the documents and the pairs here, and use them again")
    parser.add_argument("--model", default="hybrid")
    parser.add_argument("--min-grade", default="precise")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        work = arguments.work or Path(temporary)
        folders = [work / each.name for each in sorted(CLASSES.iterdir())]
        if not all(folder.is_dir() for folder in folders):
            save_in_mixed_formats(work)
        flags = ["--model", arguments.model, "--min-grade", arguments.min_grade]
        lines = [measure(folder, flags) for folder in folders]
    print(f"\n| class | {' | '.join(KINDS)} | innocent pairs |\n|---|" + "--:|" * 5, *lines, sep="\n")


if __name__ == "__main__":
    main()
