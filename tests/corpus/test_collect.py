import contextlib
import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.tables import cells


def rss(*titles, encoding="utf-8"):
    items = "".join(f"<item><title>{title}</title></item>" for title in titles)
    declaration = f'<?xml version="1.0" encoding="{encoding}"?>'
    return f'{declaration}<rss version="2.0"><channel><title>Wire</title>{items}</channel></rss>'.encode(
        encoding
    )


ATOM = b"""<feed xmlns="http://www.w3.org/2005/Atom"><title>Daily</title>
<entry><title type="html">&lt;b&gt;Rates&lt;/b&gt; rise again</title>
<updated>2025-03-01T10:00:00Z</updated></entry>
<entry><title>STORM  closes the harbour.</title></entry></feed>"""
FEEDS = {
    "/rss": rss("Storm closes the harbour", "=Prices &amp; wages"),
    "/atom": ATOM,
    "/old": gzip.compress(rss("Открылась новая станция", encoding="windows-1251")),
    "/flawed": rss("Открылась станция", "Bad * byte").replace(b"*", b"\xff"),
    "/page": b"<html><body>Not a feed</body></html>",
    "/huge": rss("word " * 5000),
    "/packed": gzip.compress(rss("word " * 5000)),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.send_response(302 if path == "/loop" else 200 if path in (*FEEDS, "/slow") else 404)
        self.send_header("Location", "/loop")
        self.end_headers()
        with contextlib.suppress(OSError):
            self.wfile.write(FEEDS.get(path, b""))
            while path == "/slow" and not self.server.ended.wait(0.05):
                self.wfile.write(b" ")

    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.ended = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.ended.set()
        server.shutdown()


@pytest.mark.parametrize("name", ["headlines.csv", "headlines.jsonl"])
def test_each_headline_is_added_once(paraphrase, site, tmp_path, name):
    feeds, output = tmp_path / "feeds.txt", tmp_path / name
    feeds.write_text(f"# mine\n{site}/rss\n\n{site}/atom  # daily\n")
    assert paraphrase("corpus", "collect", feeds, "--output", output)[0] == 0
    assert "added 1 headline " in paraphrase("corpus", "collect", feeds, f"{site}/old", "--output", output)[1]
    assert [(row["text"], row["source"]) for row in cells(output)] == [
        ("Storm closes the harbour", "Wire"),
        ("=Prices & wages", "Wire"),
        ("Rates rise again", "Daily"),
        ("Открылась новая станция", "Wire"),
    ]
    assert cells(output)[2]["published"] == "2025-03-01T10:00:00Z"


def test_a_bad_feed_spoils_no_other(paraphrase, site, tmp_path):
    causes = {"slow": "--timeout", "huge": "--max-bytes", "packed": "--max-bytes", "page": "not an RSS"}
    causes |= {"loop": "redirects", "gone?key=secret": "404"}
    feeds = [f"{site}/{name}" for name in (*causes, "rss")]
    flags = "--output", tmp_path / "out.csv", "--timeout", 3, "--max-bytes", 5000
    status, summary, errors = paraphrase("corpus", "collect", *feeds, *flags)
    assert (status, len(cells(tmp_path / "out.csv"))) == (0, 2)
    assert "1 of 7 feeds" in summary
    assert all(cause in line for cause, line in zip(causes.values(), errors.splitlines(), strict=True))
    assert "secret" not in errors


def test_another_file_is_left_alone(paraphrase, site, tmp_path):
    output = tmp_path / "mine.csv"
    output.write_text("text,note\nHello,kept\n")
    assert paraphrase("corpus", "collect", f"{site}/rss", "--output", output)[0] == 2
    assert output.read_text() == "text,note\nHello,kept\n"


def test_a_bad_byte_spoils_only_its_own_headline(paraphrase, site, tmp_path):
    assert paraphrase("corpus", "collect", f"{site}/flawed", "--output", tmp_path / "out.csv")[0] == 0
    assert [row["text"] for row in cells(tmp_path / "out.csv")] == ["Открылась станция", "Bad \ufffd byte"]


@pytest.mark.parametrize(
    ("name", "value", "status"),
    [
        ("all_proxy", "socks5://127.0.0.1:{port}", 0),
        ("all_proxy", "socks://me:secret@127.0.0.1:{port}", 1),
        ("no_proxy", "127.0.0.1,fd00::/8", 1),
    ],
)
def test_proxy_settings_work_or_are_named(paraphrase, site, tmp_path, monkeypatch, name, value, status):
    monkeypatch.setenv(name, value.format(port=site.rpartition(":")[2]))
    result, _, error = paraphrase("corpus", "collect", f"{site}/rss", "--output", tmp_path / "out.csv")
    assert (result, "proxy settings" in error) == (status, bool(status))
    assert "secret" not in error
