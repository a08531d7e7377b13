"""Passes a request's body to a worker, and the worker's reply to the client.

The front never parses a body: megabytes of JSON would hold up the event loop, and `/health` with it.
"""

import asyncio
import re
from collections.abc import Callable, Mapping
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from paraphrase.api.responses import HEADERS_BY_STATUS, MEDIA_TYPE
from paraphrase.service.calls import Call, Operation
from paraphrase.service.problems import Refusal
from paraphrase.settings import Settings
from paraphrase.workers.messages import DEEP_LANES, Job, Lane, Reply
from paraphrase.workers.pool import Pool

# Two news articles, or a few dozen pairs.
SHORT_BODY_BYTES = 16 * 1024

ADVICE = {
    "sentence_too_long": "Compare it as an article: POST /paraphrase/article.",
    "article_too_long": "Compare it in parts, or raise PARAPHRASE_MAX_ARTICLE_CHARS.",
}

# Quotes inside a JSON string are escaped, so no text can match.
_MODEL_FIELD = re.compile(rb'"model"\s*:\s*"(wurae|hybrid|deep)"')
_NO_WAITING = re.compile(r"\bwait\s*=\s*0\b", re.IGNORECASE)

ChooseLane = Callable[[bytes], Lane]


def by_size(small: Lane, large: Lane, most_small_bytes: int = SHORT_BODY_BYTES) -> ChooseLane:
    return lambda body: small if len(body) <= most_small_bytes else large


def may_wait(request: Request) -> bool:
    """A balancer that has other replicas sends `Prefer: wait=0`."""
    return not _NO_WAITING.search(request.headers.get("prefer", ""))


class Relay:
    def __init__(self, pool: Pool, settings: Settings) -> None:
        self._pool = pool
        self._settings = settings

    def or_deep(self, lane: Lane | ChooseLane) -> ChooseLane:
        """For a route that takes a `model`, so that slow requests hold up only one another."""

        def choose(body: bytes) -> Lane:
            named = _MODEL_FIELD.search(body)
            model = named[1].decode() if named else self._settings.default_model
            usual = lane(body) if callable(lane) else lane
            return DEEP_LANES[usual] if model == "deep" else usual

        return choose

    async def __call__(
        self,
        request: Request,
        operation: Operation,
        lane: Lane | ChooseLane,
        advice: Mapping[str, str] = ADVICE,
        /,
        **parameters: Any,
    ) -> Response:
        try:
            body = await _read_body(request, self._settings.max_body_bytes)
            scope, call = request.scope, Call(body, parameters, advice)
            job = Job(operation, call, scope["request_id"], scope["route"].path_format, may_wait(request))
            reply = await _wait_for_reply(
                request, self._pool.submit(job, lane(body) if callable(lane) else lane)
            )
        except ClientDisconnect:
            raise Refusal("client_gone", "The client closed the connection.") from None
        media_type = "application/json" if reply.status == 200 else MEDIA_TYPE
        return Response(reply.body, reply.status, HEADERS_BY_STATUS.get(reply.status), media_type)


async def _read_body(request: Request, max_bytes: int) -> bytes:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > max_bytes:
        raise _too_large(max_bytes)
    chunks, size = [], 0
    async for chunk in request.stream():
        if (size := size + len(chunk)) > max_bytes:
            raise _too_large(max_bytes)
        chunks.append(chunk)
    return b"".join(chunks)


def _too_large(max_bytes: int) -> Refusal:
    return Refusal(
        "body_too_large", f"The body is over the limit of {max_bytes:,} bytes. Send less at a time."
    )


async def _wait_for_reply(request: Request, reply: "asyncio.Future[Reply]") -> Reply:
    # With the body read, the only message left to receive is the disconnection.
    gone = asyncio.ensure_future(request.receive())
    gone.add_done_callback(lambda _: reply.cancel())
    try:
        return await reply
    except asyncio.CancelledError:
        if gone.done():
            raise ClientDisconnect from None
        raise
    finally:
        gone.cancel()
