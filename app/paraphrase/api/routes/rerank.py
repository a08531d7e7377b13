"""The routes that other tools' rerank clients call."""

from fastapi import FastAPI, Request, Response

from paraphrase.api.openapi import described
from paraphrase.api.relay import Relay, by_size
from paraphrase.service import examples
from paraphrase.service.rerank import CohereReply, RerankRequest, TeiReply, rerank

LANE = by_size("short", "long")


def add_routes(app: FastAPI, relay: Relay) -> None:
    async def rerank_texts(request: Request) -> Response:
        """Order texts by the probability that each means the same as the query. That is not relevance."""
        return await relay(request, rerank, relay.or_deep(LANE))

    for path in ("/rerank", "/v1/rerank", "/v2/rerank"):
        description = described("rerank", CohereReply | TeiReply, RerankRequest, examples.RERANK)
        app.post(path, name=path.strip("/").replace("/", "_"), **description)(rerank_texts)
