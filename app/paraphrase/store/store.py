"""A detector's collections. Nothing is opened, or written, until one is used."""

import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, get_args

from paraphrase.compare.comparer import Comparer
from paraphrase.errors import InputError
from paraphrase.mining.results import Findings, Unit
from paraphrase.store.address import store_address
from paraphrase.store.checks import check_name, checked_ignore
from paraphrase.store.results import CollectionInfo

if TYPE_CHECKING:
    from paraphrase.store.collection import Collection
    from paraphrase.store.mirror import Mirrors


class Store:
    def __init__(self, comparer: Comparer, mine: Callable[..., Findings]) -> None:
        self._comparer, self._mine = comparer, mine
        self._address = store_address(comparer.settings.store)
        self._lock = threading.Lock()
        self._mirrors: Mirrors | None = None

    def collection(
        self, name: str, unit: Unit | None = None, ignore: Iterable[str] | None = None, *, create: bool = True
    ) -> "Collection":
        """`unit` and `ignore` shape a new collection, and must agree with one that exists."""
        from paraphrase.store.collection import Collection

        check_name(name)
        if unit not in (None, *get_args(Unit)):
            raise InputError("invalid_request", "should be 'sentence' or 'article'.", "unit")
        ignored = None if ignore is None else checked_ignore(ignore)
        mirrors = self._open()
        if create:
            heads = mirrors.records.heads(name)
            head = heads[0] if heads else mirrors.records.create(name, unit or "sentence", ignored or [])
            if unit not in (None, head.unit) or ignored not in (None, head.ignored):
                other = f"the unit {head.unit}" if unit not in (None, head.unit) else "other texts to ignore"
                detail = (
                    f"The collection {name!r} exists, with {other}. Use another name, or delete it first."
                )
                raise InputError("collection_exists", detail)
        return Collection(name, self._comparer, mirrors, self._mine)

    def list(self) -> list[CollectionInfo]:
        records = self._open().records
        return [records.info(head) for head in records.heads()]

    def close(self) -> None:
        if self._mirrors:
            self._mirrors.close()

    def _open(self) -> "Mirrors":
        # SQLAlchemy takes time and memory that only users of collections should pay for.
        from paraphrase.store.database import Database
        from paraphrase.store.mirror import Mirrors
        from paraphrase.store.records import Records

        with self._lock:
            self._mirrors = self._mirrors or Mirrors(Records(Database(self._address)), self._comparer)
            return self._mirrors
