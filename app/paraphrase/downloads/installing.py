"""Fetching, checking and converting a download. Its folder appears whole, or not at all."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

import filelock
import huggingface_hub

from paraphrase.downloads.download import Download, checksum
from paraphrase.errors import SetupError

Report = Callable[[str], None]


def install(download: Download, downloads: Path, source: Path | None, report: Report) -> None:
    """`source` holds the makers' files, itself or in a folder named as the download. None means the hub."""
    target = downloads / download.name
    work = downloads / f".{download.name}.partial"
    try:
        downloads.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(downloads / f".{download.name}.lock", timeout=0):
            if _is_intact(download, downloads):
                report(f"already installed in {target}")
                return
            shutil.rmtree(work, ignore_errors=True)  # left by a process that was killed
            try:
                _build(download, work, source, report)
                if target.exists():
                    target.rename(work / "replaced")
                (work / "converted").rename(target)
            finally:
                shutil.rmtree(work, ignore_errors=True)
    except filelock.Timeout:
        raise SetupError(f"Another process is installing {download.name} in {downloads}.") from None
    except OSError as error:
        raise SetupError(
            f"Cannot install {download.name} in {downloads}: {error.strerror or error}. "
            "Nothing was installed. PARAPHRASE_DOWNLOADS chooses another folder."
        ) from error
    report(f"installed in {target}")


def _is_intact(download: Download, downloads: Path) -> bool:
    try:
        installed = download.find(downloads)
        return installed is not None and all(map(installed.path, installed.receipt.files))
    except SetupError:
        return False


def _build(download: Download, work: Path, source: Path | None, report: Report) -> None:
    converted = work / "converted"
    converted.mkdir(parents=True)
    if source is None:
        source = work / "fetched"
        report(f"fetching from {download.repository}")
        _fetch(download, source)
    elif (source / download.name).is_dir():
        source /= download.name
    report("checking")
    _check(download, source)
    report("converting")
    download.convert(source, converted)
    download.write_receipt(converted)
    for path in filter(Path.is_file, converted.rglob("*")):
        with path.open("r+b") as file:  # on disk before the folder takes its name
            os.fsync(file.fileno())


def _fetch(download: Download, folder: Path) -> None:
    for name in download.checksums:
        try:
            huggingface_hub.hf_hub_download(
                download.repository, name, revision=download.revision, local_dir=folder
            )
        except Exception as error:  # the hub's client raises those of several libraries
            cause = " ".join(str(error).split())[:200].rstrip(".")
            raise SetupError(
                f"Cannot fetch {name} from {download.repository}: {cause}. Nothing was installed. "
                f"With no network, copy the files here and run `{download.command} --from FOLDER`."
            ) from error


def _check(download: Download, folder: Path) -> None:
    wanted = f"{download.repository} at revision {download.revision}"
    if missing := [name for name in download.checksums if not (folder / name).is_file()]:
        raise SetupError(f"{folder} lacks {', '.join(missing)}, of {wanted}.")
    for name, expected in download.checksums.items():
        if checksum(folder / name) != expected:
            raise SetupError(
                f"{name} does not match its checksum: it is damaged, or is not that of {wanted}."
            )
