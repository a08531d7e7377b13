"""What the front process and a worker send each other.

Messages are pickles behind their length. They cross only the private pipes between a parent and its child,
and a client's bytes travel inside them unparsed.
"""

import asyncio
import pickle
from dataclasses import dataclass, field
from typing import Any, BinaryIO, Literal, NamedTuple, get_args

from paraphrase.service.calls import Call, Operation

LENGTH_BYTES = 4

# A worker runs one order a lane at a time, so that quick work never waits for slow work.
Lane = Literal[
    "pair", "short", "long", "mining", "search", "write", "import", "deep_pair", "deep_short", "deep_long"
]
LANES: tuple[Lane, ...] = get_args(Lane)
# Their orders may hold the pairs of several clients.
PAIR_LANES: tuple[Lane, ...] = ("pair", "deep_pair")
# Where a request goes instead when `deep` is to answer it.
DEEP_LANES: dict[Lane, Lane] = {
    "pair": "deep_pair",
    "short": "deep_short",
    "search": "deep_short",
    "long": "deep_long",
    "mining": "deep_long",
}


class Job(NamedTuple):
    operation: Operation
    call: Call
    # For the log and the metrics.
    request_id: str
    route: str
    # False when another replica could answer while this one is not ready.
    may_wait: bool = True


class Reply(NamedTuple):
    status: int
    body: bytes


class Order(NamedTuple):
    lane: Lane
    jobs: list[Job]
    # Too many orders are running for each to have all its threads.
    is_crowded: bool = False


class Cancel(NamedTuple):
    """Nobody waits for the lane's present order any more."""

    lane: Lane


class Ping:
    """A worker sends it back from the thread that reads its orders."""


@dataclass
class Report:
    """The replies to an order, in the order of its jobs, and what they cost."""

    lane: Lane
    replies: list[Reply] = field(default_factory=list)
    probabilities: list[tuple[str, float]] = field(default_factory=list)
    stage_seconds: dict[str, float] = field(default_factory=dict)
    cache_hits: int = 0
    cache_misses: int = 0


class Loaded(NamedTuple):
    info: dict[str, Any]


class LoadFailed(NamedTuple):
    reason: str


def pack(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(LENGTH_BYTES, "big") + data


def read(pipe: BinaryIO) -> Any:
    """The next message, or None once the other side has gone."""
    length = int.from_bytes(pipe.read(LENGTH_BYTES), "big")
    data = pipe.read(length)
    return pickle.loads(data) if data and len(data) == length else None


async def receive(pipe: asyncio.StreamReader) -> Any:
    """The next message, or None once the other side has gone."""
    try:
        length = int.from_bytes(await pipe.readexactly(LENGTH_BYTES), "big")
        return pickle.loads(await pipe.readexactly(length))
    except (asyncio.IncompleteReadError, ConnectionError):
        return None
