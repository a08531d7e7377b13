"""The tables, and the steps that bring an older database up to them."""

from collections.abc import Callable

import sqlalchemy as sql

from paraphrase.store.results import StoreError


class Utf8(sql.TypeDecorator[str]):
    """Any text, unchanged: PostgreSQL's own type cannot hold a NUL."""

    impl = sql.LargeBinary
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sql.Dialect) -> bytes | None:
        return None if value is None else value.encode()

    def process_result_value(self, value: bytes | None, dialect: sql.Dialect) -> str | None:
        return None if value is None else value.decode()


# Sorted by code point on both databases, whatever the server's locale.
_NAME = sql.Text().with_variant(sql.Text(collation="C"), "postgresql")
_TABLES = sql.MetaData()

version = sql.Table("paraphrase_version", _TABLES, sql.Column("number", sql.Integer, nullable=False))

collections = sql.Table(
    "paraphrase_collections",
    _TABLES,
    # Random, so that a new collection with an old name is not taken for the old one.
    sql.Column("key", sql.BigInteger, primary_key=True, autoincrement=False),
    sql.Column("name", _NAME, nullable=False, unique=True),
    sql.Column("unit", sql.Text, nullable=False),
    sql.Column("ignored", sql.JSON, nullable=False),
    # With those that have expired and are not erased yet.
    sql.Column("size", sql.BigInteger, nullable=False),
    # Every write raises it first, which locks the row: changes commit in the order of their numbers.
    sql.Column("change", sql.BigInteger, nullable=False),
)

texts = sql.Table(
    "paraphrase_texts",
    _TABLES,
    sql.Column("collection", sql.BigInteger, primary_key=True),
    sql.Column("id", _NAME, primary_key=True),
    # The change that first stored this id. Indexes know the text by it.
    sql.Column("key", sql.BigInteger, nullable=False),
    sql.Column("change", sql.BigInteger, nullable=False),
    sql.Column("expires_at", sql.Double),
    sql.Column("scope_hash", sql.Text, nullable=False),
    # Of all that shaped the vector.
    sql.Column("stamp", sql.Text, nullable=False),
    sql.Column("vector", sql.LargeBinary, nullable=False),
    # The long ones come last, so that SQLite reads the others without them.
    sql.Column("scope", Utf8),
    sql.Column("data", Utf8, nullable=False),
    sql.Column("text", Utf8, nullable=False),
    sql.Index("paraphrase_texts_by_key", "collection", "key", unique=True),
    sql.Index("paraphrase_texts_by_change", "collection", "change", unique=True),
    sql.Index("paraphrase_texts_by_expiry", "collection", "expires_at"),
)

# Tells other processes what to drop from their indexes.
removals = sql.Table(
    "paraphrase_removals",
    _TABLES,
    sql.Column("collection", sql.BigInteger, primary_key=True),
    sql.Column("change", sql.BigInteger, primary_key=True),
    sql.Column("key", sql.BigInteger, primary_key=True),
)

# A new database gets the tables above at once. To change them, add the step from the version before:
# the first leads from version 1 to 2. All steps run in one transaction.
MIGRATIONS: list[Callable[[sql.Connection], None]] = []


def current_version() -> int:
    return 1 + len(MIGRATIONS)


def stored_version(connection: sql.Connection) -> int:
    found: int = connection.execute(sql.select(version.c.number)).scalar_one()
    if found > current_version():
        raise StoreError(
            f"The store has version {found}, newer than this release reads ({current_version()}). "
            "Upgrade paraphrase."
        )
    return found


def has_tables(connection: sql.Connection) -> bool:
    return sql.inspect(connection).has_table(version.name)


def migrate(connection: sql.Connection) -> None:
    """The caller holds the lock of the whole store."""
    if has_tables(connection):
        for step in MIGRATIONS[stored_version(connection) - 1 :]:
            step(connection)
        connection.execute(version.update().values(number=current_version()))
    else:
        _TABLES.create_all(connection)
        connection.execute(version.insert().values(number=current_version()))
