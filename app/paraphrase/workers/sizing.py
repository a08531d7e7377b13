"""How many workers to run."""

import shutil
from pathlib import Path

from paraphrase.resources import available_cpus, available_memory
from paraphrase.settings import MEGABYTE, Settings

FRONT_BYTES = 100 * MEGABYTE
# The models, the caches and room for a pair of the longest articles.
WORKER_BYTES = {"builtin": 500 * MEGABYTE, "stanza": 2500 * MEGABYTE}
# One front process feeds about this many. Beyond it, replicas scale better.
MAX_DEFAULT_WORKERS = 8


def count_workers(settings: Settings, device: str) -> int:
    if settings.workers:
        return settings.workers
    if device == "cuda":
        return 1
    memory = available_memory()
    fitting = (
        MAX_DEFAULT_WORKERS if memory is None else (memory - FRONT_BYTES) // WORKER_BYTES[settings.parser]
    )
    return max(1, min(available_cpus(), fitting, MAX_DEFAULT_WORKERS))


def likely_device(settings: Settings) -> str:
    """A guess that needs no model code. The first worker to load has the last word."""
    if settings.device != "auto":
        return settings.device
    return "cuda" if Path("/dev/nvidiactl").exists() or shutil.which("nvidia-smi") else "cpu"
