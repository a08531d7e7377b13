from contextlib import ExitStack

import pytest
from benchmarks.postgresql import PostgreSQL

from paraphrase import Detector
from support.stores import DATABASES, TINY_BUNDLE


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as server:
        yield server


@pytest.fixture(params=DATABASES)
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/data/store.sqlite"
    return request.getfixturevalue("postgresql").new_store()


@pytest.fixture
def replica():
    """Opens one more detector on a store, with nothing in common with the others."""
    with ExitStack() as detectors:
        yield lambda url, **settings: detectors.enter_context(
            Detector(**{"models": TINY_BUNDLE, "device": "cpu", "store": url, **settings})
        )
