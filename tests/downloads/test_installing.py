import errno
import hashlib
import shutil
import threading
from dataclasses import replace
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import filelock
import huggingface_hub
import pytest

from paraphrase.downloads import DOWNLOADS
from paraphrase.downloads.download import Download
from paraphrase.downloads.installing import install
from paraphrase.errors import SetupError

WEIGHTS = b"the makers' weights"


def shout(source, target):
    (target / "served").write_bytes((source / "weights.bin").read_bytes().upper())


TOY = Download(
    "toy", "a toy", "makers/toy", "a" * 40, {"weights.bin": hashlib.sha256(WEIGHTS).hexdigest()}, shout
)


@pytest.fixture
def makers(tmp_path):
    folder = tmp_path / "makers"
    folder.mkdir()
    (folder / "weights.bin").write_bytes(WEIGHTS)
    return folder


@pytest.fixture
def downloads(tmp_path):
    return tmp_path / "cache" / "downloads"


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """Serves the files put in it, by their paths, in place of the hub."""
    files = {}

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200 if self.path in files else 404)
            self.send_header("ETag", '"' + "b" * 40 + '"')
            self.send_header("X-Repo-Commit", TOY.revision)
            self.send_header("Content-Length", str(len(files.get(self.path, b""))))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(files.get(self.path, b""))

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        here = {"endpoint": f"http://127.0.0.1:{server.server_port}", "cache_dir": tmp_path / "hub"}
        fetch = partial(huggingface_hub.hf_hub_download, token=False, **here)
        monkeypatch.setattr(huggingface_hub, "hf_hub_download", fetch)
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)
        yield files
        server.shutdown()


def folders(downloads):
    return sorted(path.name for path in downloads.iterdir() if path.is_dir())


def test_the_pinned_revision_is_fetched_and_only_the_converted_files_stay(hub, downloads):
    hub[f"/makers/toy/resolve/{TOY.revision}/weights.bin"] = WEIGHTS
    steps = []
    install(TOY, downloads, None, steps.append)
    assert TOY.find(downloads).path("served").read_bytes() == WEIGHTS.upper()
    assert [step.split()[0] for step in steps] == ["fetching", "checking", "converting", "installed"]
    assert folders(downloads) == ["toy"]
    assert not list(downloads.rglob("weights.bin"))


@pytest.mark.parametrize(("served", "cause"), [(None, "--from FOLDER"), (b"other weights", "checksum")])
def test_a_missing_or_altered_file_on_the_hub_installs_nothing(hub, downloads, served, cause):
    if served:
        hub[f"/makers/toy/resolve/{TOY.revision}/weights.bin"] = served
    with pytest.raises(SetupError, match=cause):
        install(TOY, downloads, None, print)
    assert folders(downloads) == []


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space left"), SetupError)],
)
def test_an_interruption_or_a_full_disk_keeps_what_was_there(makers, downloads, fault, raised):
    def fail(source, target):
        (target / "served").write_bytes(b"half")
        raise fault

    install(TOY, downloads, makers, print)
    newer = replace(TOY, convert=fail, format=2)
    with pytest.raises(raised):
        install(newer, downloads, makers, print)
    assert newer.find(downloads) is None
    assert TOY.find(downloads).path("served").read_bytes() == WEIGHTS.upper()
    assert folders(downloads) == ["toy"]


def test_what_a_killed_process_left_is_cleared(makers, downloads):
    (downloads / ".toy.partial" / "converted").mkdir(parents=True)
    (downloads / ".toy.partial" / "converted" / "stale").touch()
    assert TOY.find(downloads) is None
    install(TOY, downloads, makers, print)
    assert list(TOY.find(downloads).receipt.files) == ["served"]


def test_two_installs_do_not_meet(makers, downloads):
    downloads.mkdir(parents=True)
    with filelock.FileLock(downloads / ".toy.lock"), pytest.raises(SetupError, match="Another process"):
        install(TOY, downloads, makers, print)


@pytest.mark.parametrize(
    ("name", "content"), [("served", b"short"), ("served", WEIGHTS), ("installed.json", b"{")]
)
def test_damage_is_named_and_installing_again_mends_it(makers, downloads, name, content):
    install(TOY, downloads, makers, print)
    (downloads / "toy" / name).write_bytes(content)
    with pytest.raises(SetupError, match=r"damaged.*paraphrase download toy"):
        TOY.find(downloads).path("served")
    install(TOY, downloads, makers, print)
    assert TOY.find(downloads).path("served").read_bytes() == WEIGHTS.upper()


@pytest.fixture
def command(paraphrase, monkeypatch, downloads):
    for name in list(DOWNLOADS):
        monkeypatch.delitem(DOWNLOADS, name)
    monkeypatch.setitem(DOWNLOADS, "toy", TOY)
    monkeypatch.setitem(DOWNLOADS, "other", replace(TOY, name="other"))
    monkeypatch.setenv("PARAPHRASE_DOWNLOADS", str(downloads))
    return partial(paraphrase, "download")


def test_the_command_installs_those_named_or_else_all(command, makers, downloads, tmp_path):
    assert command("toy", "--from", makers)[0] == 0
    assert folders(downloads) == ["toy"]
    shutil.copytree(makers, tmp_path / "stick" / "other")
    status, _, errors = command("--from", tmp_path / "stick")
    assert (status, folders(downloads)) == (0, ["other", "toy"])
    assert "toy: already installed" in errors


def test_the_command_names_each_mistake(command, tmp_path):
    for arguments, expected, cause in [
        (["tyo"], 2, "Choose: toy"),
        (["--from", tmp_path / "absent"], 2, "is not a folder"),
        (["--from", tmp_path], 1, "lacks weights.bin"),
    ]:
        status, _, errors = command(*arguments)
        assert status == expected
        assert cause in errors
