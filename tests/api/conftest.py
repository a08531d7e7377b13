import httpx
import pytest
from benchmarks.processes import Service


@pytest.fixture(scope="session")
def service():
    """One worker and a short queue, which are the hardest case for fairness and the easiest to fill."""
    with Service(workers=1, max_queue=3) as service:
        yield service


@pytest.fixture(scope="session")
def client(service):
    with httpx.Client(base_url=service.url, timeout=120, trust_env=False) as client:
        yield client
