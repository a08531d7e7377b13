"""What the detector asks of a cache."""

from collections.abc import Mapping, Sequence
from typing import Protocol


class Cache(Protocol):
    """Plain bytes under byte keys. No method raises: a failure or a damaged entry is a miss."""

    @property
    def name(self) -> str:
        """`memory` or `redis`."""

    def get_many(self, keys: Sequence[bytes]) -> list[bytes | None]:
        """The entries in the order of the keys, in at most one round trip."""

    def put_many(self, entries: Mapping[bytes, bytes]) -> None:
        """Store the entries without waiting on the network."""

    def close(self) -> None: ...
