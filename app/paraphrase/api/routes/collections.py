"""The routes of standing collections. They have lanes of their own, so a stalled store holds up no pair."""

from typing import Annotated, Any

from fastapi import Depends, FastAPI, Query, Request, Response

from paraphrase.api.openapi import described
from paraphrase.api.origins import own_pages_only
from paraphrase.api.relay import ADVICE, ChooseLane, Relay, by_size
from paraphrase.service import collections, examples
from paraphrase.service.calls import Operation
from paraphrase.service.collections import (
    AddRequest,
    CollectionList,
    CollectionRequest,
    Deleted,
    SearchReply,
    SearchRequest,
)
from paraphrase.settings import Settings
from paraphrase.store import results
from paraphrase.store.results import Added, CollectionInfo, Page, StoredText
from paraphrase.workers.messages import Lane

COLLECTION = "/collections/{name}"
TEXT = COLLECTION + "/texts/{id:path}"
ADDING_LANE = by_size("write", "import", most_small_bytes=4096)


def add_routes(app: FastAPI, relay: Relay, settings: Settings) -> None:
    guards = [] if settings.api_keys else [Depends(own_pages_only(settings.allowed_hosts))]

    def route(
        reply: Any, body: Any = None, examples: Any = None, *, codes: tuple[str, ...] = ()
    ) -> dict[str, Any]:
        codes = ("forbidden", "not_found", "store_unavailable", *codes)
        return described("collections", reply, body, examples, codes) | {"dependencies": guards}

    async def ask(request: Request, operation: Operation, lane: Lane | ChooseLane, **values: Any) -> Response:
        response = await relay(request, operation, lane, ADVICE | results.ADVICE, **values)
        response.headers["Cache-Control"] = "no-store"
        return response

    @app.get("/collections", **route(CollectionList))
    async def list_collections(request: Request) -> Response:
        """List the collections."""
        return await ask(request, collections.list_all, "search")

    @app.put(
        COLLECTION,
        **route(CollectionInfo, CollectionRequest, examples.COLLECTION, codes=("collection_exists",)),
    )
    async def create_collection(request: Request, name: str) -> Response:
        """Make a collection. Repeating it changes nothing."""
        return await ask(request, collections.create, "write", name=name)

    @app.get(COLLECTION, **route(CollectionInfo))
    async def get_collection(request: Request, name: str) -> Response:
        """Give a collection's unit and size."""
        return await ask(request, collections.describe, "search", name=name)

    @app.delete(COLLECTION, **route(Deleted))
    async def delete_collection(request: Request, name: str) -> Response:
        """Delete a collection, with all its texts."""
        return await ask(request, collections.drop, "write", name=name)

    @app.post(f"{COLLECTION}/texts", **route(Added, AddRequest, examples.ADD, codes=("collection_full",)))
    async def add_texts(request: Request, name: str) -> Response:
        """Store texts. A 200 means that they are on disk, but for those `skipped`."""
        return await ask(request, collections.add_texts, ADDING_LANE, name=name)

    @app.get(f"{COLLECTION}/texts", **route(Page))
    async def list_texts(
        request: Request,
        name: str,
        after: Annotated[str | None, Query(description="The `next` of the page before.")] = None,
        limit: Annotated[int, Query(ge=1, le=results.MAX_PAGE_TEXTS)] = 100,
    ) -> Response:
        """Give a page of the texts, for export. A page of long texts has fewer than `limit`."""
        return await ask(request, collections.list_texts, "import", name=name, after=after, limit=limit)

    @app.get(TEXT, **route(StoredText))
    async def get_text(request: Request, name: str, id: str) -> Response:
        """Give one text."""
        return await ask(request, collections.get_text, "search", name=name, id=id)

    @app.delete(TEXT, **route(Deleted))
    async def delete_text(request: Request, name: str, id: str) -> Response:
        """Delete one text. No later search returns it."""
        return await ask(request, collections.delete_text, "write", name=name, id=id)

    @app.post(
        f"{COLLECTION}/search", **route(SearchReply, SearchRequest, examples.SEARCH, codes=("rebuilding",))
    )
    async def search_collection(request: Request, name: str) -> Response:
        """Find the stored texts nearest to this one, each with its verdict."""
        return await ask(request, collections.search, relay.or_deep("search"), name=name)
