"""Bearer keys."""

import hashlib
import hmac
from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from paraphrase.api.responses import problem_response
from paraphrase.service.problems import problem

# A route that is not named here needs a key.
OPEN_PATHS = frozenset({"/", "/health", "/ready", "/docs", "/openapi.json"})
STATIC_PREFIX = "/static/"


def is_open(path: str) -> bool:
    return path in OPEN_PATHS or path.startswith(STATIC_PREFIX)


class RequireKey:
    def __init__(self, app: ASGIApp, keys: Sequence[str]) -> None:
        self._app = app
        self._digests = [_digest(key.encode(errors="surrogateescape")) for key in keys]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or is_open(scope["path"]) or self._has_key(Headers(scope=scope)):
            await self._app(scope, receive, send)
            return
        refusal = problem("unauthorized", "The key is missing or wrong. Send `Authorization: Bearer KEY`.")
        await problem_response(refusal)(scope, receive, send)

    def _has_key(self, headers: Headers) -> bool:
        scheme, _, key = headers.get("authorization", "").encode("latin-1").partition(b" ")
        given = _digest(key.strip())
        # Equal lengths and no early exit, so that the time tells nothing about any key.
        matches = [hmac.compare_digest(given, digest) for digest in self._digests]
        return scheme.lower() == b"bearer" and any(matches)


def _digest(key: bytes) -> bytes:
    return hashlib.sha256(key).digest()
