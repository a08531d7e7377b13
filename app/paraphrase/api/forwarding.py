"""Passes a request's body to a worker, and the worker's reply to the client.

The front never parses a body: megabytes of JSON would hold up the event loop, and `/health` with it.
"""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from paraphrase.api.operations import SENTENCE
from paraphrase.api.problems import MEDIA_TYPE, Refusal
from paraphrase.workers.messages import Job, Lane, Reply

# Two news articles, or a few dozen pairs.
SHORT_BODY_BYTES = 16 * 1024


class ForwardedRoute(APIRoute):
    """A route whose endpoint only describes it for OpenAPI."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        return self._forward

    async def _forward(self, request: Request) -> Response:
        state = request.app.state
        try:
            body = await _read_body(request, state.settings.max_body_bytes)
            job = Job(self.path, body, request.scope["request_id"])
            reply = await _wait_for_reply(request, state.pool.submit(job, choose_lane(job)))
        except ClientDisconnect:
            raise Refusal("client_gone", "The client closed the connection.") from None
        return Response(
            reply.body, reply.status, media_type="application/json" if reply.status == 200 else MEDIA_TYPE
        )


def choose_lane(job: Job) -> Lane:
    is_short = len(job.body) <= SHORT_BODY_BYTES
    if job.path == SENTENCE.path:
        # A huge sentence is soon refused, but not so soon that real pairs should wait for it.
        return "pair" if is_short else "short"
    return "short" if is_short else "long"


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
