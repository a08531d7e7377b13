"""The web page: plain files, under a policy that lets them reach this service and nothing else."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from paraphrase.api.keys import STATIC_PREFIX
from paraphrase.report import packing

FOLDER = Path(__file__).with_name("static")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # Checked on each visit, so that an upgrade never mixes old scripts with new.
    "Cache-Control": "no-cache",
}


class PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(HEADERS)
        return response


def add_page(app: FastAPI) -> None:
    # The Windows registry may call scripts plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    files = PageFiles(directory=FOLDER)
    app.mount(f"{STATIC_PREFIX}page", files)
    app.mount(f"{STATIC_PREFIX}report", PageFiles(directory=packing.FOLDER))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    @app.get(f"{STATIC_PREFIX}blank-report", include_in_schema=False)
    async def blank_report() -> Response:
        """For the page to fill in and save."""
        return Response(packing.blank_report(), headers=HEADERS, media_type="text/plain")
