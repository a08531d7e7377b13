"""The cache that replicas share. Redis may fail in any way at any time; answers never depend on it."""

import atexit
import logging
import threading
import zlib
from collections.abc import Mapping, Sequence
from typing import cast

import redis
from redis.backoff import NoBackoff
from redis.exceptions import AskError, ClusterCrossSlotError, ClusterDownError
from redis.retry import Retry

from paraphrase.cache.memory import MemoryCache
from paraphrase.errors import SetupError

KEY_PREFIX = b"paraphrase:"
TIMEOUT_SECONDS = 0.25
PROBE_SECONDS = 0.5
MAX_BACKLOG_BYTES = 32 * 1024 * 1024
# The timeout covers the whole of one send, so each must stay small.
WRITE_BYTES = 512 * 1024
CHECKSUM_BYTES = 4
_CLUSTER_ERRORS = (AskError, ClusterCrossSlotError, ClusterDownError)

log = logging.getLogger(__name__)


class RedisCache:
    """Reads with one MGET, and writes from a thread of its own.

    The first failure opens the circuit: requests then use `fallback` and leave the network alone, while the
    writing thread probes Redis until it answers again.
    """

    name = "redis"

    def __init__(self, url: str, expiry_seconds: int, fallback: MemoryCache) -> None:
        self._client = _client(url)
        self._expiry_seconds = expiry_seconds
        self._fallback = fallback
        self._backlog: dict[bytes, bytes] = {}
        self._backlog_bytes = 0
        self._changed = threading.Condition()
        self._down = False
        self._refusing_writes = False
        self._closed = False
        self._writer = threading.Thread(target=self._write_behind, name="redis-writer", daemon=True)
        self._writer.start()
        # A script that never calls close() still gets its last entries written.
        atexit.register(self.close)

    def get_many(self, keys: Sequence[bytes]) -> list[bytes | None]:
        if self._down or not keys:
            return self._fallback.get_many(keys)
        with self._changed:
            unwritten = [self._backlog.get(key) for key in keys]
        try:
            stored = cast("list[object]", self._client.mget([_name(key) for key in keys]))
            return [
                own or _unseal(key, sealed) for key, own, sealed in zip(keys, unwritten, stored, strict=True)
            ]
        except Exception as error:  # A server that talks nonsense raises more than RedisError.
            self._open_circuit(error)
            return self._fallback.get_many(keys)

    def put_many(self, entries: Mapping[bytes, bytes]) -> None:
        with self._changed:
            if self._down:
                self._fallback.put_many(entries)
                return
            for key, value in entries.items():
                if key not in self._backlog and self._backlog_bytes + len(value) <= MAX_BACKLOG_BYTES:
                    self._backlog[key] = value
                    self._backlog_bytes += len(value)
            self._changed.notify()

    def close(self) -> None:
        """Write what is waiting, if Redis takes it promptly, and disconnect."""
        atexit.unregister(self.close)
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._writer.join(timeout=2)
        self._client.close()

    def _write_behind(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._backlog or self._down or self._closed)
                if self._down:
                    self._changed.wait_for(lambda: self._closed, PROBE_SECONDS)
                entries = self._oldest_entries()
                if self._closed and not entries:
                    return
            if entries:
                self._write(entries)
            elif self._down:
                self._probe()

    def _oldest_entries(self) -> dict[bytes, bytes]:
        entries, size = {}, 0
        for key, value in self._backlog.items():
            entries[key] = value
            if (size := size + len(value)) >= WRITE_BYTES:
                break
        return entries

    def _write(self, entries: Mapping[bytes, bytes]) -> None:
        try:
            pipeline = self._client.pipeline(transaction=False)
            for key, value in entries.items():
                pipeline.set(_name(key), _checksum(key, value) + value, ex=self._expiry_seconds)
            refusals = [
                reply for reply in pipeline.execute(raise_on_error=False) if isinstance(reply, Exception)
            ]
        except Exception as error:
            self._open_circuit(error)
            return
        # A full or read-only server still serves what it holds, so the circuit stays closed.
        if refusals and not self._refusing_writes:
            log.warning("Redis refuses new entries (%s).", type(refusals[0]).__name__)
        self._refusing_writes = bool(refusals)
        with self._changed:
            for key in entries:
                self._backlog_bytes -= len(self._backlog.pop(key, b""))

    def _open_circuit(self, error: Exception) -> None:
        with self._changed:
            if not self._down and isinstance(error, _CLUSTER_ERRORS):
                log.warning("Redis is a cluster, which is not supported; caching in memory. Name one server.")
            elif not self._down:
                # The error's own message can quote the address or an entry.
                log.warning("Redis failed (%s); caching in memory until it is back.", type(error).__name__)
            self._down = True
            self._fallback.put_many(self._backlog)
            self._backlog.clear()
            self._backlog_bytes = 0
            self._changed.notify()

    def _probe(self) -> None:
        try:
            # PING would also succeed for a user who may not read, and one key on a cluster.
            self._client.mget([KEY_PREFIX + b"a", KEY_PREFIX + b"b"])
        except Exception:
            return
        with self._changed:
            self._down = False
            self._fallback.clear()
        log.info("Redis is back.")


def _client(url: str) -> redis.Redis:
    try:
        client = redis.Redis.from_url(
            url,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
            protocol=2,
        )
        pool = client.connection_pool
        pool.connection_kwargs["decode_responses"] = False
        # Opens nothing, but shows now whether the URL's options exist.
        pool.connection_class(**pool.connection_kwargs)
    except (ValueError, TypeError, redis.RedisError):
        raise SetupError(
            "PARAPHRASE_REDIS_URL has an option that the Redis client does not accept."
        ) from None
    return client


def _name(key: bytes) -> bytes:
    return KEY_PREFIX + key.hex().encode()


def _checksum(key: bytes, value: bytes) -> bytes:
    """Covers the key too, so that a sound entry under the wrong name is a miss."""
    return zlib.crc32(value, zlib.crc32(key)).to_bytes(CHECKSUM_BYTES, "big")


def _unseal(key: bytes, sealed: object) -> bytes | None:
    if not isinstance(sealed, bytes):
        return None
    value = sealed[CHECKSUM_BYTES:]
    return value if sealed[:CHECKSUM_BYTES] == _checksum(key, value) else None
