"""Scores on a Ray cluster, with Ray Data.

Only this machine reads the table and writes the output, so the nodes need no shared disk.
"""

import json
import logging
import os
import socket
from collections.abc import Generator, Iterator
from importlib.util import find_spec
from itertools import islice
from typing import Any
from urllib.parse import urlsplit

from paraphrase.errors import InputError, SetupError
from paraphrase.scoring.job import Job, Pair, Scored
from paraphrase.scoring.scorer import Scorer
from paraphrase.settings import Settings

CONNECT_SECONDS = 10
# A dataset holds a window of the table, which keeps this machine's memory flat.
WINDOW_CHUNKS_A_CORE = 64
MAX_WINDOW_CHUNKS = 8192

# A worker loads the models at its first task, and keeps them.
_scorer: Scorer | None = None


def check_cluster(address: str, settings: Settings) -> None:
    """Ray itself would try a dead address for minutes, and take `local` as an order to start a cluster."""
    if find_spec("ray") is None:
        raise SetupError("--ray needs Ray. Install it with: pip install 'paraphrase[ray]'")
    if settings.device == "cuda":
        raise SetupError("--ray scores on the cluster's CPUs, but PARAPHRASE_DEVICE is cuda.")
    if address == "auto":
        return
    try:
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port or "/" in address:
        raise InputError(
            "invalid_request",
            f"--ray {address} should be the head node's HOST:PORT, as `ray start` prints it, or auto. "
            "Run the command on a node of the cluster: Ray Data does not work through ray://.",
        )
    try:
        socket.create_connection((host, port), CONNECT_SECONDS).close()
    except (OSError, UnicodeError) as error:
        raise SetupError(f"No Ray cluster answers at {address}: {error}.") from None


def score_on_ray(job: Job, address: str, chunks: Iterator[list[Pair]]) -> Generator[list[Scored], None, None]:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    import ray
    import ray.data

    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    # A wrong version, a missing token and a dead node each raise another class.
    except Exception as error:
        raise SetupError(f"Cannot join the Ray cluster at {address}: {_cause(error)}") from None
    try:
        context = ray.data.DataContext.get_current()
        context.enable_progress_bars = context.print_on_execution_start = False
        for handler in logging.getLogger("ray.data").handlers:
            if not isinstance(handler, logging.FileHandler) and handler.name != "file":
                handler.setLevel(logging.CRITICAL)

        def score(item: dict[str, Any]) -> dict[str, str]:
            return _score_item(item, job)

        while window := _next_window(chunks, int(ray.cluster_resources().get("CPU", 1))):
            # Tasks, not actors: Ray runs a lost one again, and workers keep their models between windows.
            dataset = ray.data.from_items(window, override_num_blocks=len(window))
            for item in dataset.map(score, num_cpus=1).iter_rows():
                if item["failure"]:
                    raise SetupError(f"On Ray: {item['failure']}")
                yield [Scored(*fields) for fields in json.loads(item["results"])]
    except ray.exceptions.RayError as error:
        raise SetupError(f"Ray failed: {_cause(error)} The same command goes on from here.") from None
    finally:
        ray.shutdown()


def _next_window(chunks: Iterator[list[Pair]], cores: int) -> list[dict[str, str]]:
    # As JSON, since an Arrow string cannot hold every Python one.
    size = min(MAX_WINDOW_CHUNKS, WINDOW_CHUNKS_A_CORE * max(2, cores))
    return [{"pairs": json.dumps(chunk)} for chunk in islice(chunks, size)]


def _score_item(item: dict[str, Any], job: Job) -> dict[str, str]:
    global _scorer
    chunk = [Pair(*fields) for fields in json.loads(item["pairs"])]
    try:
        if _scorer is None or _scorer.job != job:
            _scorer = Scorer(job, threads=1, device="cpu")
        return {"results": json.dumps(_scorer.score(chunk)), "failure": ""}
    except (InputError, SetupError) as error:
        return {"results": "", "failure": str(error)}


def _cause(error: Exception) -> str:
    """Ray puts a task's whole traceback in the message."""
    return " ".join(str(getattr(error, "cause", None) or error).split())[-300:].rstrip(".") + "."
