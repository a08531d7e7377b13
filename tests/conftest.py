import os

import pytest

from paraphrase import Detector
from paraphrase.cli.main import main


@pytest.fixture(scope="session", autouse=True)
def _ignore_the_developers_settings(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("PARAPHRASE_"):
                patch.delenv(name)
        patch.setenv("PARAPHRASE_DOWNLOADS", str(tmp_path_factory.mktemp("downloads")))
        patch.setenv(
            "PARAPHRASE_STORE", f"sqlite:///{tmp_path_factory.mktemp('store') / 'collections.sqlite'}"
        )
        yield


@pytest.fixture(scope="session")
def detector():
    with Detector(device="cpu") as released:
        yield released


@pytest.fixture
def paraphrase(capsys):
    """Runs the command in this process, and returns its status, output and errors."""

    def run(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
