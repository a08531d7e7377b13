"""How the page and the API reference are served."""

import httpx
from playwright.sync_api import expect

from support.servers import assert_problem


def test_the_page_is_open_and_under_a_strict_policy(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as client:
        for path, kind in (("/", "text/html"), ("/static/page/main.js", "text/javascript")):
            response = client.get(path)
            assert response.headers["content-type"] == f"{kind}; charset=utf-8"
            policy = dict(
                rule.split(" ", 1) for rule in response.headers["content-security-policy"].split("; ")
            )
            assert policy["default-src"] == "'none'"
            assert set(policy.values()) == {"'none'", "'self'", "'script'"}
            assert client.get(path, headers={"If-None-Match": response.headers["etag"]}).status_code == 304
        assert client.head("/").status_code == 200
        assert_problem(client.get("/static/page/missing.js"), 404, "not_found")
        assert_problem(client.get("/static/page/%2e%2e/page.py"), 404, "not_found")


def test_the_api_reference_renders_with_nothing_from_outside(visit):
    expect(visit("/docs", key=None).locator('[data-path="/paraphrase/article"]')).to_be_visible()
