"""The route that turns a file into text."""

from typing import Annotated

from fastapi import FastAPI, Query, Request, Response

from paraphrase.api.openapi import described
from paraphrase.api.relay import Relay
from paraphrase.service import operations
from paraphrase.service.schemas import DocumentText

FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}


def add_routes(app: FastAPI, relay: Relay) -> None:
    @app.post(
        "/documents/text",
        openapi_extra={"requestBody": FILE_BODY},
        **described("documents", DocumentText, codes=("unreadable_document",)),
    )
    async def read_document(
        request: Request,
        name: Annotated[str, Query(max_length=255, description="The file's name: essay.docx.")] = "The file",
        encoding: Annotated[
            str | None, Query(max_length=40, description="Of text that is not Unicode.")
        ] = None,
    ) -> Response:
        """Give the text of the file that is the body: plain text, Word, PDF, ODT, RTF, HTML or MHTML."""
        # A small file may unpack into a large one.
        return await relay(request, operations.read_document, "long", name=name, encoding=encoding)
