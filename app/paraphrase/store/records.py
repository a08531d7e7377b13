"""Every query, the same for both databases."""

import hashlib
import json
import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import sqlalchemy as sql

from paraphrase.errors import InputError
from paraphrase.mining.results import Unit
from paraphrase.store.database import Database
from paraphrase.store.results import CollectionInfo, Page, StoredText
from paraphrase.store.schema import collections, removals, texts

# A process that is further behind than this many changes loads its index anew.
REMEMBERED_CHANGES = 100_000
PAGE_BYTES = 4 * 1024 * 1024
_VECTORS_AT_ONCE = 2000
_CONTENT = (texts.c.id, texts.c.text, texts.c.scope, texts.c.data, texts.c.expires_at)
_DERIVED = (texts.c.key, texts.c.change, texts.c.scope_hash, texts.c.stamp, texts.c.vector)

Condition = sql.ColumnElement[bool]


class Head(NamedTuple):
    """A collection's own row."""

    key: int
    name: str
    unit: Unit
    ignored: list[str]
    size: int
    change: int


def hash_scope(scope: str | None) -> str:
    """A scope may be a whole conversation, and indexes keep one for each text."""
    return "" if scope is None else hashlib.blake2b(scope.encode(), digest_size=16).hexdigest()


def no_collection(name: str) -> InputError:
    return InputError("not_found", f"There is no collection named {name!r}.")


class Records:
    def __init__(self, database: Database) -> None:
        self.database = database

    def heads(self, name: str | None = None) -> list[Head]:
        if self.database.is_absent():
            return []
        query = collections.select().order_by(collections.c.name)
        return [Head(*row) for row in self._read(query.where(collections.c.name == name) if name else query)]

    def create(self, name: str, unit: Unit, ignored: list[str]) -> Head:
        """Or the one that another process has just made."""
        with self.database.writing(lock_all=True) as connection:
            if row := connection.execute(collections.select().where(collections.c.name == name)).first():
                return Head(*row)
            head = Head(secrets.randbits(63), name, unit, ignored, size=0, change=0)
            connection.execute(collections.insert().values(head._asdict()))
        return head

    def drop(self, head: Head) -> None:
        with self._changing(head, 0) as (connection, _):
            connection.execute(collections.delete().where(collections.c.key == head.key))
            for table in (texts, removals):
                connection.execute(table.delete().where(table.c.collection == head.key))

    def info(self, head: Head) -> CollectionInfo:
        expired = sql.select(sql.func.count()).where(_of(head), _has_expired()).scalar_subquery()
        found = self._read(sql.select(collections.c.size - expired).where(collections.c.key == head.key))
        size = found[0][0] if found else 0
        return CollectionInfo(name=head.name, unit=head.unit, ignore=head.ignored, size=size)

    def put(self, head: Head, rows: Mapping[str, dict[str, Any]], most_texts: int) -> int:
        """`rows` are by id. Returns how many of those ids are new."""
        with self._changing(head, len(rows)) as (connection, head):
            size = head.size - _remove(connection, head, _has_expired())
            is_replaced = _of(head) & texts.c.id.in_(rows)
            keys = dict(connection.execute(sql.select(texts.c.id, texts.c.key).where(is_replaced)).all())
            if (new := len(rows) - len(keys)) and size + new > most_texts:
                raise InputError(
                    "collection_full",
                    f"The collection has {size:,} texts, and {new:,} more would pass the limit of "
                    f"{most_texts:,}. Delete some, or raise PARAPHRASE_MAX_COLLECTION_TEXTS.",
                )
            connection.execute(texts.delete().where(is_replaced))
            numbered = [
                row | {"collection": head.key, "id": id_, "key": keys.get(id_, change), "change": change}
                for change, (id_, row) in enumerate(rows.items(), start=head.change - len(rows) + 1)
            ]
            connection.execute(texts.insert(), numbered)
            _set_size(connection, head, size + new)
        return new

    def delete(self, head: Head, ids: Sequence[str]) -> int:
        with self._changing(head, 1) as (connection, head):
            expired = _remove(connection, head, _has_expired())
            deleted = _remove(connection, head, texts.c.id.in_(ids))
            _set_size(connection, head, head.size - expired - deleted)
        return deleted

    def get(self, head: Head, id_: str) -> StoredText | None:
        rows = self._read(sql.select(*_CONTENT).where(_of(head), _is_live(), texts.c.id == id_))
        return _stored(rows[0]) if rows else None

    def page(self, head: Head, after: str, limit: int) -> Page:
        """Fewer than `limit` if they are long."""
        later = _of(head) & _is_live() & (texts.c.id > after)
        size: Any = sum(sql.func.coalesce(sql.func.length(part), 0) for part in _CONTENT[1:4])
        sizes = self._read(sql.select(texts.c.id, size).where(later).order_by(texts.c.id).limit(limit + 1))
        ids: list[str] = []
        total = 0
        for id_, text_bytes in sizes[:limit]:
            if total < PAGE_BYTES:
                ids.append(id_)
                total += text_bytes
        rows = self._read(sql.select(*_CONTENT).where(later, texts.c.id.in_(ids)).order_by(texts.c.id))
        return Page(texts=list(map(_stored, rows)), next=ids[-1] if len(sizes) > len(ids) else None)

    def fetch(self, head: Head, keys: Sequence[int], scope_hash: str) -> dict[int, StoredText]:
        """The last word on what a search may return, whatever its index still holds."""
        wanted = _of(head), _is_live(), texts.c.key.in_(keys), texts.c.scope_hash == scope_hash
        return {
            row.key: _stored(row) for row in self._read(sql.select(texts.c.key, *_CONTENT).where(*wanted))
        }

    def changed_since(self, head: Head, change: int) -> Iterator[Sequence[sql.Row[Any]]]:
        """A little at a time, since a reader holds up SQLite's writers."""
        query = sql.select(*_DERIVED).where(_of(head), _is_live()).order_by(texts.c.change)
        while change < head.change:
            if not (rows := self._read(query.where(texts.c.change > change).limit(_VECTORS_AT_ONCE))):
                return
            yield rows
            change = rows[-1].change

    def gone_since(self, head: Head, change: int, then: float, now: float) -> list[int]:
        """The keys of what has been removed, or has expired."""
        expired = sql.select(texts.c.key).where(_of(head), texts.c.expires_at.between(then, now))
        removed = sql.select(removals.c.key).where(
            removals.c.collection == head.key, removals.c.change > change
        )
        return [key for (key,) in self._read(sql.union_all(expired, removed))]

    def with_texts(self, head: Head, keys: Sequence[int]) -> Sequence[sql.Row[Any]]:
        return self._read(
            sql.select(*_DERIVED, texts.c.text).where(_of(head), _is_live(), texts.c.key.in_(keys))
        )

    def renew_vectors(self, head: Head, stamp: str, vectors: Mapping[int, bytes]) -> None:
        """`vectors` are by change, so a text that was replaced meanwhile keeps its own."""
        update = texts.update().where(_of(head), texts.c.change == sql.bindparam("read_at"))
        with self._changing(head, 0) as (connection, _):
            rows = [
                {"read_at": change, "stamp": stamp, "vector": vector} for change, vector in vectors.items()
            ]
            connection.execute(update, rows)

    def _read(self, query: sql.Executable) -> Sequence[Any]:
        with self.database.reading() as connection:
            return connection.execute(query).all()

    @contextmanager
    def _changing(self, head: Head, changes: int) -> Iterator[tuple[sql.Connection, Head]]:
        own = collections.c.key == head.key
        with self.database.writing() as connection:
            connection.execute(collections.update().where(own).values(change=collections.c.change + changes))
            if not (row := connection.execute(collections.select().where(own)).first()):
                raise no_collection(head.name)
            forgotten = removals.c.change < row.change - REMEMBERED_CHANGES
            connection.execute(removals.delete().where(removals.c.collection == head.key, forgotten))
            yield connection, Head(*row)


def _of(head: Head) -> Condition:
    return texts.c.collection == head.key


def _has_expired() -> Condition:
    return texts.c.expires_at <= time.time()


def _is_live() -> Condition:
    # Not an OR, which would tempt SQLite to read by expiry.
    return sql.func.coalesce(texts.c.expires_at > time.time(), sql.true())


def _remove(connection: sql.Connection, head: Head, which: Condition) -> int:
    leaving = sql.select(texts.c.collection, sql.literal(head.change, sql.BigInteger), texts.c.key)
    connection.execute(removals.insert().from_select(list(removals.c), leaving.where(_of(head), which)))
    return connection.execute(texts.delete().where(_of(head), which)).rowcount


def _set_size(connection: sql.Connection, head: Head, size: int) -> None:
    connection.execute(collections.update().where(collections.c.key == head.key).values(size=size))


def _stored(row: sql.Row[Any]) -> StoredText:
    return StoredText(
        id=row.id, text=row.text, scope=row.scope, data=json.loads(row.data), expires_at=row.expires_at
    )
