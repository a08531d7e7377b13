import os

import pytest

from paraphrase import Detector


@pytest.fixture(scope="session", autouse=True)
def _ignore_the_developers_settings():
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("PARAPHRASE_"):
                patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def detector():
    with Detector(device="cpu") as released:
        yield released
