import logging
import socketserver
import subprocess
import threading
from contextlib import closing

import pytest
from benchmarks.processes import RedisServer, free_port, wait_until

from paraphrase.cache import open_cache, shared
from paraphrase.errors import SetupError
from paraphrase.settings import load_settings
from support.servers import needs_redis

pytestmark = needs_redis


@pytest.fixture
def server():
    with RedisServer(password="hunter2") as server:
        yield server


def connect(url, **settings):
    return closing(open_cache(load_settings(redis_url=url, **settings)))


def store(server, entries, **settings):
    with connect(server.url, **settings) as cache:
        cache.put_many(entries)


def lands(server, cache):
    cache.put_many({b"fresh": b"entry"})
    return server.client.exists(shared.KEY_PREFIX + b"fresh".hex().encode())


def test_another_replica_reads_every_entry_in_one_round_trip(server):
    entries = {b"%d" % number: bytes([number % 256]) * 4000 for number in range(512)}
    store(server, entries)
    with connect(server.url) as cache:
        assert cache.get_many([*entries, b"absent"]) == [*entries.values(), None]
    assert (server.calls("mget"), server.calls("get")) == (1, 0)


def test_entries_expire(server):
    store(server, {b"a": b"one"}, cache_seconds=500)
    assert 0 < server.client.ttl(server.client.randomkey()) <= 500


def test_an_entry_is_readable_before_it_is_written(server):
    server.client.client_pause(200, all=False)
    with connect(server.url) as cache:
        cache.put_many({b"a": b"one"})
        assert cache.get_many([b"a"]) == [b"one"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda client, name, other: client.set(name, b""),
        lambda client, name, other: client.set(name, client.get(name)[:-1]),
        lambda client, name, other: client.setbit(name, 50, not client.getbit(name, 50)),
        lambda client, name, other: client.set(name, client.get(other)),
        lambda client, name, other: client.delete(name) and client.lpush(name, b"x"),
    ],
    ids=["empty", "cut short", "one bit", "another key's entry", "a list"],
)
def test_a_damaged_entry_is_a_miss_and_is_replaced(server, damage):
    store(server, {b"a": b"first value", b"b": b"second value"})
    damage(server.client, *sorted(server.client.keys()))
    with connect(server.url) as cache:
        assert cache.get_many([b"a", b"b"]) == [None, b"second value"]
    store(server, {b"a": b"mended"})
    with connect(server.url) as cache:
        assert cache.get_many([b"a"]) == [b"mended"]


@pytest.mark.parametrize(("harm", "mend"), [("freeze", "thaw"), ("kill", "start")])
def test_only_one_request_waits_for_a_failed_redis_and_it_is_used_again(
    server, harm, mend, monkeypatch, caplog
):
    caplog.set_level(logging.INFO)
    with connect(server.url) as cache:
        readers = []
        mget = cache._client.mget
        monkeypatch.setattr(
            cache._client, "mget", lambda keys: readers.append(threading.current_thread()) or mget(keys)
        )
        getattr(server, harm)()
        for number in range(20):
            key = b"%d" % number
            assert cache.get_many([key]) == [None]
            cache.put_many({key: b"value"})
            assert cache.get_many([key]) == [b"value"]
        assert readers.count(threading.current_thread()) == 1

        getattr(server, mend)()
        server.wait_ready()
        wait_until(lambda: lands(server, cache), "an entry in Redis")
    assert "Redis failed" in caplog.text and "Redis is back" in caplog.text
    assert "hunter2" not in caplog.text


def test_a_full_redis_still_serves_what_it_holds(server, caplog):
    store(server, {b"old": b"kept"})
    server.client.config_set("maxmemory", 1)
    with connect(server.url) as cache:
        cache.put_many({b"new": b"refused"})
        wait_until(lambda: "refuses" in caplog.text, "the warning")
        assert cache.get_many([b"old"]) == [b"kept"]
        server.client.config_set("maxmemory", 0)
        wait_until(lambda: lands(server, cache), "an entry in Redis")


def test_waiting_writes_are_bounded(server, monkeypatch):
    monkeypatch.setattr(shared, "MAX_BACKLOG_BYTES", 5000)
    store(server, {b"%d" % number: bytes(1000) for number in range(50)})
    assert server.client.dbsize() == 5


def test_a_wrong_password_is_a_miss_and_stays_out_of_the_log(server, caplog):
    with connect(server.url.replace("hunter2", "hunter3")) as cache:
        assert cache.get_many([b"a"]) == [None]
    assert "AuthenticationError" in caplog.text and "hunter" not in caplog.text


@pytest.mark.parametrize("reply", [b"HTTP/1.1 400 Bad Request\r\n\r\n", b"+OK\r\n", b":5\r\n", b"*x\r\n"])
def test_a_server_that_is_not_redis_is_a_miss(reply):
    class Babbler(socketserver.BaseRequestHandler):
        def handle(self):
            while self.request.recv(4096):
                self.request.sendall(reply)

    with socketserver.TCPServer(("127.0.0.1", 0), Babbler) as babbler:
        threading.Thread(target=babbler.handle_request, daemon=True).start()
        with connect(f"redis://127.0.0.1:{babbler.server_address[1]}") as cache:
            assert cache.get_many([b"a", b"b"]) == [None, None]


def test_a_cluster_is_named_once_and_memory_is_used(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    options = ["--cluster-enabled", "yes", "--cluster-port", str(free_port()), "--dir", str(tmp_path)]
    with RedisServer(more_options=options) as node:
        node.client.execute_command("CLUSTER ADDSLOTSRANGE", 0, 16383)
        wait_until(lambda: node.client.cluster("info")["cluster_state"] == "ok", "the cluster")
        with connect(node.url) as cache:
            assert cache.get_many([b"a", b"b"]) == [None, None]
            cache.put_many({b"a": b"one"})
            cache._probe()
            assert cache.get_many([b"a", b"b"]) == [b"one", None]
    (line,) = (record.message for record in caplog.records if record.name == shared.__name__)
    assert "is a cluster" in line


@pytest.mark.parametrize(("certified", "is_trusted"), [("IP:127.0.0.1", True), ("DNS:other.example", False)])
def test_tls_checks_the_hosts_name(tmp_path, certified, is_trusted):
    key, certificate, port = str(tmp_path / "key"), str(tmp_path / "certificate"), str(free_port())
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=cache"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *files, "-addext", f"subjectAltName={certified}"], check=True)
    options = ["--tls-port", port, "--tls-key-file", key, "--tls-cert-file", certificate]
    with RedisServer(more_options=[*options, "--tls-auth-clients", "no"]) as server:
        waits = "socket_timeout=60&socket_connect_timeout=60"
        with connect(f"rediss://127.0.0.1:{port}?ssl_ca_certs={certificate}&{waits}") as cache:
            cache.get_many([b"a"])
        assert server.calls("mget") == is_trusted


def test_an_unknown_url_option_stops_start_up(server):
    with pytest.raises(SetupError, match="PARAPHRASE_REDIS_URL"):
        connect(f"{server.url}?colour=red")
