"""Passes a request's body to a worker, and the worker's reply to the client.

The front never parses a body: megabytes of JSON would hold up the event loop, and `/health` with it.
"""

import asyncio

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from paraphrase.api.responses import problem_response
from paraphrase.service.operations import MINE, OPERATIONS, SENTENCE
from paraphrase.service.problems import MEDIA_TYPE, Refusal, problem
from paraphrase.workers.messages import Job, Lane, Reply
from paraphrase.workers.pool import Pool

# Two news articles, or a few dozen pairs.
SHORT_BODY_BYTES = 16 * 1024
# Mining judges several pairs for each text.
SHORT_MINING_BYTES = 1024


class Forward:
    """Answers the operations before they reach FastAPI, whose layers add a third to this process's work."""

    def __init__(self, app: ASGIApp, pool: Pool, max_body_bytes: int) -> None:
        self._app = app
        self._pool = pool
        self._max_body_bytes = max_body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["method"] == "POST" and scope["path"] in OPERATIONS:
            response = await self._respond(Request(scope, receive))
            await response(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _respond(self, request: Request) -> Response:
        try:
            body = await _read_body(request, self._max_body_bytes)
            job = Job(request.scope["path"], body, request.scope["request_id"])
            reply = await _wait_for_reply(request, self._pool.submit(job, choose_lane(job)))
        except ClientDisconnect:
            return problem_response(problem("client_gone", "The client closed the connection."))
        except Refusal as refusal:
            return problem_response(refusal.problem, refusal.headers)
        media_type = "application/json" if reply.status == 200 else MEDIA_TYPE
        return Response(reply.body, reply.status, media_type=media_type)


def choose_lane(job: Job) -> Lane:
    if job.path == MINE.path:
        return "short" if len(job.body) <= SHORT_MINING_BYTES else "mining"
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
