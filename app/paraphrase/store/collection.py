"""A standing collection, as Python, HTTP and the commands use it."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from tqdm import tqdm

from paraphrase.compare.comparer import Comparer
from paraphrase.errors import InputError
from paraphrase.mining.index import Index
from paraphrase.mining.results import Findings
from paraphrase.results import ArticleVerdict
from paraphrase.store import checks, results
from paraphrase.store.mirror import Mirror, Mirrors
from paraphrase.store.records import Head, hash_scope, no_collection
from paraphrase.store.results import (
    Added,
    ArticleHit,
    CollectionInfo,
    Group,
    Hit,
    NewText,
    Page,
    SkippedText,
    StoredText,
)

Addable = Mapping[str, Any] | NewText | StoredText


class Collection:
    """Stored texts, against which new ones are checked. Threads, processes and machines may share one."""

    def __init__(
        self, name: str, comparer: Comparer, mirrors: Mirrors, mine: Callable[..., Findings]
    ) -> None:
        self.name = name
        self._comparer, self._mirrors, self._records, self._mine = comparer, mirrors, mirrors.records, mine

    def add(self, texts: Addable | Iterable[Addable]) -> Added:
        """Store one or many of `{id, text, scope?, data?, expires_in?}`, each 256 whole or not at all."""
        given = [texts] if isinstance(texts, Mapping | NewText | StoredText | str) else texts
        items = (checks.checked_text(item, index) for index, item in enumerate(given))
        head = self._head()
        stored, new = 0, 0
        skipped: list[SkippedText] = []
        while batch := list(islice(items, results.TEXTS_A_WRITE)):
            rows = {}
            for item, row in zip(batch, self._rows(head, batch), strict=True):
                if isinstance(row, InputError):
                    id_ = item.id[: results.MAX_ID_CHARS + 1].encode(errors="backslashreplace").decode()
                    skipped.append(SkippedText(id=id_, code=row.code, detail=row.detail))
                else:
                    rows[item.id] = row
                    stored += 1
            if rows:
                new += self._records.put(head, rows, self._comparer.settings.max_collection_texts)
        return Added(stored=stored, replaced=stored - new, skipped=skipped)

    def search(
        self,
        text: str,
        *,
        scope: str | None = None,
        top_k: int = 5,
        wait: float | None = None,
        **options: Any,
    ) -> list[Hit]:
        """The nearest texts of that scope, likeliest first, paraphrases or not.

        After a change of bundle it rebuilds the vectors first, or raises StoreError after `wait` seconds.
        """
        checks.check_scope(scope)
        checks.check_count(top_k, "top_k", results.MAX_TOP_K)
        chosen, head, scope_hash = self._comparer.choose(options), self._head(), hash_scope(scope)
        mirror = self._mirrors.of(head)
        index = _whole_index(mirror, head, wait)
        fetched: dict[int, StoredText] = {}

        def fetch(keys: Sequence[int]) -> dict[int, str]:
            # A text is read once, so that its verdict and its data belong together.
            fetched.update(self._records.fetch(head, [key for key in keys if key not in fetched], scope_hash))
            return {key: fetched[key].text for key in keys if key in fetched}

        try:
            found = mirror.finder.search(text, index, fetch, scope=scope_hash, top_k=top_k, options=chosen)
        except InputError as error:
            raise _about_text(error) from None
        return [
            (ArticleHit if isinstance(verdict, ArticleVerdict) else Hit)(
                id=fetched[key].id, text=fetched[key].text, data=fetched[key].data, **vars(verdict)
            )
            for key, verdict in found
        ]

    def get(self, id: str) -> StoredText | None:
        checks.check_id(id)
        return self._records.get(self._head(), id)

    def delete(self, ids: str | Iterable[str]) -> int:
        """Delete texts by their ids, and return how many of them there were."""
        wanted = list(ids) if isinstance(ids, Iterable) and not isinstance(ids, str) else [ids]
        for id_ in wanted:
            checks.check_id(id_)
        head, step = self._head(), results.TEXTS_A_WRITE
        return sum(self._records.delete(head, wanted[at : at + step]) for at in range(0, len(wanted), step))

    def page(self, after: str | None = None, limit: int = 100) -> Page:
        if after:
            checks.check_id(after, "after")
        checks.check_count(limit, "limit", results.MAX_PAGE_TEXTS)
        return self._records.page(self._head(), after or "", limit)

    def texts(self) -> Iterator[StoredText]:
        """All of them, by id. Another collection's `add` takes them as they are."""
        after: str | None = ""
        while after is not None:
            page = self.page(after, results.MAX_PAGE_TEXTS)
            yield from page.texts
            after = page.next

    def groups(self, *, progress: bool = False, **options: Any) -> list[Group]:
        """The duplicates among the stored texts. No group reaches across scopes."""
        ignore, head = self._comparer.choose(options).ignore, self._head()
        options["ignore"] = (*head.ignored, *ignore)
        by_scope: dict[str | None, list[StoredText]] = defaultdict(list)
        for stored in self.texts():
            by_scope[stored.scope].append(stored)
        groups = []
        for scope, members in by_scope.items():
            if len(members) > 1:
                texts = [member.text for member in members]
                found = self._mine(texts, unit=head.unit, progress=progress, **options)
                groups += [
                    Group(scope=scope, texts=[members[index] for index in group], keep=members[keep].id)
                    for group, keep in zip(found.groups, found.keep, strict=True)
                ]
        return groups

    def info(self) -> CollectionInfo:
        return self._records.info(self._head())

    def rebuild(self) -> None:
        """Do now what the first search after a change of bundle would do."""
        head = self._head()
        _whole_index(self._mirrors.of(head), head, wait=None)

    def drop(self) -> None:
        """Delete the collection, with all its texts."""
        self._records.drop(self._head())
        self._mirrors.forget_deleted()

    def _head(self) -> Head:
        for head in self._records.heads(self.name):
            return head
        self._mirrors.forget_deleted()
        raise no_collection(self.name)

    def _rows(self, head: Head, batch: list[NewText]) -> Iterator[dict[str, Any] | InputError]:
        finder = self._mirrors.of(head).finder
        vectors = list(finder.describe([item.text for item in batch]))
        for item, vector in zip(batch, vectors, strict=True):
            try:
                row = _row(item)
            except InputError as error:
                yield error
            else:
                derived = {"vector": vector, "stamp": finder.stamp}
                yield _about_text(vector) if isinstance(vector, InputError) else row | derived


def _whole_index(mirror: Mirror, head: Head, wait: float | None) -> Index[int]:
    """A search of half the texts would miss duplicates in silence."""
    index = mirror.catch_up(head)
    if mirror.stale and wait is not None:
        mirror.rebuild_behind(wait)
    elif mirror.stale:
        with tqdm(total=len(mirror.stale), desc="Rebuilding vectors", unit=" texts", delay=2) as bar:
            mirror.rebuild(bar.update)
    return index


def _row(item: NewText) -> dict[str, Any]:
    checks.check_id(item.id)
    checks.check_scope(item.scope)
    ends = (item.expires_at, item.expires_in and time.time() + item.expires_in)
    return {
        "text": item.text,
        "scope": item.scope,
        "scope_hash": hash_scope(item.scope),
        "data": checks.data_as_json(item.data),
        "expires_at": min((end for end in ends if end is not None), default=None),
    }


def _about_text(error: InputError) -> InputError:
    """Here the field is `text`, and a longer one needs another collection."""
    renamed = InputError(error.code, error.cause, error.field and "text", error.reason)
    renamed.detail = renamed.worded(**results.ADVICE)
    return renamed
