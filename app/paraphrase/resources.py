"""The processors and memory that this process may really use, inside a container or not."""

import math
import os
from collections.abc import Iterator
from pathlib import Path


def available_cpus(root: Path = Path("/")) -> int:
    """The smaller of the cores this process may run on and its cgroup's quota, rounded up."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quotas = [quota for folder in _cgroups(root, "cpu") if (quota := _cpu_quota(folder))]
    return max(1, math.ceil(min([cores, *quotas])))


def available_memory(root: Path = Path("/")) -> int | None:
    """Bytes: the smaller of the machine's memory and the cgroup's limit. None where neither is known."""
    limits = [
        limit
        for folder in _cgroups(root, "memory")
        for name in ("memory.max", "memory.limit_in_bytes")
        for limit in _numbers(folder / name)
    ]
    if "SC_PHYS_PAGES" in getattr(os, "sysconf_names", ()):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    return min(limits, default=None)


def _cpu_quota(folder: Path) -> float | None:
    version_2 = _numbers(folder / "cpu.max")
    version_1 = _numbers(folder / "cpu.cfs_quota_us") + _numbers(folder / "cpu.cfs_period_us")
    # Without a limit the quota reads `max` or -1, which leaves the period alone.
    match version_2 or version_1:
        case [quota, period] if period:
            return quota / period
    return None


def _cgroups(root: Path, controller: str) -> Iterator[Path]:
    """This process's cgroup and all above it, since a limit at any level binds."""
    for line in _read(root / "proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            mount = root / "sys/fs/cgroup" / (controller if controllers else "")
            own = Path(path.lstrip("/"))
            yield from (mount / folder for folder in (own, *own.parents))


def _numbers(path: Path) -> list[int]:
    return [int(word) for word in _read(path).split() if word.isdigit()]


def _read(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""
