"""The word lists, templates and rules that lie beside the code."""

from importlib import resources


def read_lines(*path: str) -> list[str]:
    """The lines of a data file, or of all files in a data folder, without comments and blanks."""
    target = resources.files(__package__).joinpath("data", *path)
    files = sorted(target.iterdir(), key=lambda file: file.name) if target.is_dir() else [target]
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    return [line for line in lines if line.strip() and not line.startswith("#")]
