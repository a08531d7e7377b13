"""Optional weights. Each is one `Download` in a file of its own, listed here."""

from pathlib import Path

import platformdirs

from paraphrase.downloads import deep, languages
from paraphrase.downloads.download import Download

DOWNLOADS: dict[str, Download] = {each.name: each for each in (languages.DOWNLOAD, deep.DOWNLOAD)}


def downloads_folder(chosen: Path | None) -> Path:
    """The folder that the `downloads` setting stands for."""
    return chosen or platformdirs.user_cache_path("paraphrase", appauthor=False)
