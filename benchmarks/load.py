"""Clients that post prepared bodies. They share the cores with the server, so they do little else."""

import http.client
import json
import random
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

Pair = tuple[str, str]

SENTENCE = "/paraphrase/sentence"
BATCH = "/paraphrase/sentence/batch"


class Client:
    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=600)

    def post(self, path: str, body: bytes, method: str = "POST") -> tuple[int, bytes]:
        self._connection.request(method, path, body, {"Content-Type": "application/json"})
        response = self._connection.getresponse()
        return response.status, response.read()

    def close(self) -> None:
        self._connection.close()


class Run(NamedTuple):
    seconds: float
    latencies: list[float]


def pair_body(pair: Pair, **options: object) -> bytes:
    return json.dumps({"text_a": pair[0], "text_b": pair[1], **options}, ensure_ascii=False).encode()


def batch_body(pairs: Sequence[Pair], **options: object) -> bytes:
    rows = [{"text_a": a, "text_b": b} for a, b in pairs]
    return json.dumps({"pairs": rows, **options}, ensure_ascii=False).encode()


def post_all(port: int, path: str, bodies: Sequence[bytes], clients: int) -> Run:
    """Each client posts the next body as soon as it has its reply. Any refusal ends the run."""
    remaining = iter(bodies)

    def post_until_done(_: int) -> list[float]:
        latencies = []
        with closing(Client(port)) as client:
            for body in remaining:
                started = time.perf_counter()
                status, reply = client.post(path, body)
                latencies.append(time.perf_counter() - started)
                if status != 200 or b'"error":' in reply:
                    raise RuntimeError(f"{path} refused a request ({status}): {reply[:300]!r}")
        return latencies

    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as threads:
        latencies = [seconds for own in threads.map(post_until_done, range(clients)) for seconds in own]
    return Run(time.perf_counter() - started, latencies)


def invented_pairs(seed: int) -> Iterator[Pair]:
    """Endless pairs in the three scripts. Nearly every word is new, which is the worst case for any cache."""
    rng = random.Random(seed)
    chinese = [chr(point) for point in range(0x4E00, 0x5E00)]
    while True:
        for letters, longest, space in (
            ("etaoinshrdlucm", 8, " "),
            ("оеаинтсрвлкмдп", 8, " "),
            (chinese, 2, ""),
        ):
            words = [
                "".join(rng.choices(letters, k=rng.randint(2, longest))) for _ in range(rng.randint(8, 24))
            ]
            yield space.join(words[:-3]), space.join(words[3:])
