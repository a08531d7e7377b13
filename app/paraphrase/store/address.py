"""Where the store is, from PARAPHRASE_STORE."""

from pathlib import Path

from platformdirs import user_data_path

from paraphrase.errors import SetupError

_SQLITE = "sqlite:///"


def store_address(setting: str | None) -> Path | str:
    """A SQLite file, or a PostgreSQL URL."""
    if not (url := (setting or "").strip()):
        return user_data_path("paraphrase", appauthor=False) / "collections.sqlite"
    if url.startswith(("postgresql://", "postgres://")):
        return url
    if url.startswith(_SQLITE) and (file := url.removeprefix(_SQLITE)) not in ("", ":memory:"):
        return Path(file).expanduser().absolute()
    raise SetupError(
        "PARAPHRASE_STORE should look like sqlite:///relative/file, sqlite:////absolute/file "
        "or postgresql://user:password@host/database."
    )
