"""Gives each request an id, a log line and its metrics, and a problem in place of a traceback."""

import logging
import re
import secrets
import time
from collections.abc import Collection
from http import HTTPMethod

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paraphrase.api.metrics import Metrics
from paraphrase.api.responses import problem_response
from paraphrase.service.problems import internal_error

ID_HEADER = b"x-request-id"
USABLE_ID = re.compile(rb"[\w.:=-]{1,128}")
# Probes would drown the log.
UNLOGGED_ROUTES = frozenset({"/health", "/ready", "/metrics"})

log = logging.getLogger(__name__)


class Observe:
    def __init__(self, app: ASGIApp, metrics: Metrics, routes: Collection[str]) -> None:
        self._app = app
        self._metrics = metrics
        self._routes = routes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started = time.perf_counter()
        request_id = scope["request_id"] = _request_id(scope)
        status = 0

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message.get("headers", ()), (ID_HEADER, request_id.encode())]
            await send(message)

        try:
            await self._app(scope, receive, send_with_id)
        except Exception:
            log.exception("A request failed.", extra={"fields": {"request_id": request_id}})
            if not status:
                await problem_response(internal_error())(scope, receive, send_with_id)
        self._record(scope, status, time.perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        # An unknown path or method is the client's own text.
        path = str(getattr(scope.get("route"), "path_format", scope["path"]))
        route = path if path in self._routes else "other"
        self._metrics.count_request(route, status, seconds)
        if route not in UNLOGGED_ROUTES or status == 401:
            fields = {
                "request_id": scope["request_id"],
                "method": scope["method"] if scope["method"] in HTTPMethod.__members__ else "other",
                "route": route,
                "status": status,
                "milliseconds": round(1000 * seconds, 1),
            }
            log.info("request", extra={"fields": fields})


def _request_id(scope: Scope) -> str:
    """The caller's own, if it is fit for a log and a header."""
    for name, value in scope["headers"]:
        if name == ID_HEADER and USABLE_ID.fullmatch(value):
            return str(value.decode())
    return secrets.token_hex(8)
