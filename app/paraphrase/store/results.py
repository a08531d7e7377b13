"""What collections take and return. The same classes are the JSON bodies."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from paraphrase.errors import SetupError
from paraphrase.mining.results import Unit
from paraphrase.results import ArticleVerdict, Result, Verdict

MAX_NAME_CHARS = 128
MAX_ID_CHARS = 256
MAX_SCOPE_CHARS = 100_000
MAX_DATA_BYTES = 256 * 1024
MAX_DATA_DEPTH = 64
MAX_IGNORED_CHARS = 200_000
TEXTS_A_WRITE = 256
MAX_TOP_K = 100
MAX_PAGE_TEXTS = 1000
_LAST_SECOND = 1e11

ADVICE = {"sentence_too_long": "Use a collection whose unit is article."}


class StoreError(SetupError):
    """The store cannot be used just now, and has lost nothing. `code` is stable."""

    def __init__(self, detail: str, code: str = "store_unavailable") -> None:
        super().__init__(detail)
        self.detail, self.code = detail, code


class NewText(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    id: str = Field(description="A text that has this id already is replaced.")
    text: str
    scope: str | None = Field(default=None, description="Only a search of this scope finds the text.")
    data: Any = Field(default=None, description="Any JSON value. It comes back with the text.")
    expires_in: float | None = Field(default=None, gt=0, le=_LAST_SECOND, description="Seconds from now.")
    expires_at: float | None = Field(
        default=None, ge=0, le=2 * _LAST_SECOND, description="Unix time. Given both, the earlier counts."
    )


class StoredText(Result):
    """It can be added to another collection as it is."""

    id: str
    text: str
    scope: str | None
    data: Any
    expires_at: float | None = Field(description="Unix time.")


class Page(Result):
    texts: list[StoredText] = Field(description="By the code points of their ids.")
    next: str | None = Field(description="The `after` of the next page; null on the last.")


class CollectionInfo(Result):
    name: str
    unit: Unit
    ignore: list[str]
    size: int = Field(description="The texts that have not expired.")


class SkippedText(Result):
    """A text that was not stored. An older one with its id stays."""

    id: str
    code: str
    detail: str


class Added(Result):
    stored: int
    replaced: int = Field(description="Those of the stored texts whose id was taken.")
    skipped: list[SkippedText]


class Hit(Verdict):
    """The verdict on the text searched for, as `text_a`, and a stored one."""

    id: str
    text: str
    data: Any


class ArticleHit(Hit, ArticleVerdict):
    """The verdict on the article searched for, as `text_a`, and a stored one."""


class Group(Result):
    """Texts of one scope that say one thing."""

    scope: str | None
    texts: list[StoredText]
    keep: str = Field(description="The id of the one to keep.")
