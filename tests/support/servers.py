import pytest
from benchmarks.processes import NGINX, REDIS_SERVER

needs_redis = pytest.mark.skipif(not REDIS_SERVER, reason="redis-server is not installed")
needs_nginx = pytest.mark.skipif(not NGINX, reason="nginx is not installed")

PAIR = {
    "text_a": "The company bought the startup last year.",
    "text_b": "Last year the firm acquired the startup.",
}
SENTENCE = "/paraphrase/sentence"
BATCH = "/paraphrase/sentence/batch"
ARTICLE = "/paraphrase/article"


def assert_problem(response, status, code):
    """Returns the detail."""
    assert response.headers["content-type"] == "application/problem+json", response.text[:300]
    problem = response.json()
    assert (response.status_code, problem["status"], problem["code"]) == (status, status, code), problem
    assert len(response.content) < 1000
    return problem["detail"]
