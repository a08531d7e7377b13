"""The bodies and the operations of standing collections."""

from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field

from paraphrase.errors import InputError
from paraphrase.mining.results import Unit
from paraphrase.service.bodies import parse_body
from paraphrase.service.calls import Answer, Call
from paraphrase.service.schemas import Fields, Request
from paraphrase.store.results import MAX_TOP_K, TEXTS_A_WRITE, ArticleHit, CollectionInfo, Hit, NewText

if TYPE_CHECKING:
    from paraphrase.detector import Detector
    from paraphrase.store.collection import Collection

# A longer rebuild goes on behind, and searches are told how far it is.
REBUILD_WAIT_SECONDS = 2


class CollectionRequest(Fields):
    unit: Unit | None = Field(default=None, description="What each text is; `sentence` by default.")
    ignore: Annotated[list[str], Field(fail_fast=True)] | None = Field(
        default=None, description="Templates, such as an assignment's header. What matches them is left out."
    )


class TextToStore(NewText, Fields):
    """A text, and what is kept with it."""


class AddRequest(Fields):
    texts: list[TextToStore] = Field(min_length=1, max_length=TEXTS_A_WRITE, fail_fast=True)


class SearchRequest(Request):
    text: str
    scope: str | None = Field(default=None, description="Without one, only texts that have none are seen.")
    top_k: int = Field(default=5, ge=1, le=MAX_TOP_K)


class SearchReply(BaseModel):
    results: list[ArticleHit | Hit] = Field(description="The nearest, likeliest first, paraphrases or not.")


class CollectionList(BaseModel):
    collections: list[CollectionInfo]


class Deleted(BaseModel):
    deleted: str = Field(description="The name or the id.")


def create(detector: "Detector", call: Call) -> Answer:
    request = parse_body(call.body or b"{}", CollectionRequest)
    return detector.collection(call.parameters["name"], unit=request.unit, ignore=request.ignore).info(), []


def list_all(detector: "Detector", call: Call) -> Answer:
    return CollectionList(collections=detector.collections()), []


def describe(detector: "Detector", call: Call) -> Answer:
    return _named(detector, call).info(), []


def drop(detector: "Detector", call: Call) -> Answer:
    _named(detector, call).drop()
    return Deleted(deleted=call.parameters["name"]), []


def add_texts(detector: "Detector", call: Call) -> Answer:
    return _named(detector, call).add(parse_body(call.body, AddRequest).texts), []


def list_texts(detector: "Detector", call: Call) -> Answer:
    return _named(detector, call).page(call.parameters["after"], call.parameters["limit"]), []


def get_text(detector: "Detector", call: Call) -> Answer:
    if not (stored := _named(detector, call).get(call.parameters["id"])):
        raise _no_text(call)
    return stored, []


def delete_text(detector: "Detector", call: Call) -> Answer:
    if not _named(detector, call).delete(call.parameters["id"]):
        raise _no_text(call)
    return Deleted(deleted=call.parameters["id"]), []


def search(detector: "Detector", call: Call) -> Answer:
    request = parse_body(call.body, SearchRequest)
    hits = _named(detector, call).search(
        request.text, scope=request.scope, top_k=request.top_k, wait=REBUILD_WAIT_SECONDS, **request.options()
    )
    # The first decides, and the others would drown it in the metrics.
    return SearchReply(results=list(hits)), hits[:1]


def _named(detector: "Detector", call: Call) -> "Collection":
    return detector.collection(call.parameters["name"], create=False)


def _no_text(call: Call) -> InputError:
    return InputError("not_found", f"The collection has no text with the id {call.parameters['id']!r}.")
