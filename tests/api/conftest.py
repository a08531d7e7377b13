import httpx
import pytest
from benchmarks.processes import Service


@pytest.fixture(scope="session")
def store_file(tmp_path_factory):
    return tmp_path_factory.mktemp("store") / "store.sqlite"


@pytest.fixture(scope="session")
def service(store_file):
    """One worker and a short queue, which are the hardest case for fairness and the easiest to fill."""
    with Service(workers=1, max_queue=3, store=f"sqlite:///{store_file}") as service:
        yield service


@pytest.fixture(scope="session")
def client(service):
    with httpx.Client(base_url=service.url, timeout=120, trust_env=False) as client:
        yield client
