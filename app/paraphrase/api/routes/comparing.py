"""The routes that compare texts and keep nothing."""

from fastapi import FastAPI, Request, Response

from paraphrase.api.openapi import described
from paraphrase.api.relay import Relay, by_size
from paraphrase.mining.results import Findings
from paraphrase.results import ArticleVerdict, Verdict
from paraphrase.service import examples, operations
from paraphrase.service.schemas import BatchReply, BatchRequest, MineRequest, PairRequest

# A huge sentence is soon refused, but not so soon that real pairs should wait for it.
PAIR_LANE = by_size("pair", "short")
SLOW_LANE = by_size("short", "long")
# Mining judges several pairs for each text.
MINING_LANE = by_size("short", "mining", most_small_bytes=1024)


def add_routes(app: FastAPI, relay: Relay) -> None:
    @app.post("/paraphrase/sentence", **described("paraphrase", Verdict, PairRequest, examples.SENTENCE))
    async def compare_sentences(request: Request) -> Response:
        """Say whether two sentences mean the same. Each may have about 250 word pieces."""
        return await relay(request, operations.compare_sentences, relay.or_deep(PAIR_LANE))

    @app.post(
        "/paraphrase/sentence/batch", **described("paraphrase", BatchReply, BatchRequest, examples.BATCH)
    )
    async def compare_batch(request: Request) -> Response:
        """Compare many pairs of sentences. A refused pair is `{"error": problem}`; the others are scored."""
        return await relay(request, operations.compare_batch, relay.or_deep(SLOW_LANE))

    @app.post("/paraphrase/article", **described("paraphrase", ArticleVerdict, PairRequest, examples.ARTICLE))
    async def compare_articles(request: Request) -> Response:
        """Say whether one article is a copy, rewrite or translation of the other, and align passages."""
        return await relay(request, operations.compare_articles, relay.or_deep(SLOW_LANE))

    @app.post("/paraphrase/mine", **described("paraphrase", Findings, MineRequest, examples.MINE))
    async def mine_texts(request: Request) -> Response:
        """Find the paraphrases in a collection, or between two. A text that cannot be read is `skipped`."""
        return await relay(request, operations.mine_texts, relay.or_deep(MINING_LANE))
