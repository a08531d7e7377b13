"""The routes that the front answers itself."""

from fastapi import FastAPI, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.responses import PlainTextResponse

from paraphrase.api.metrics import Metrics
from paraphrase.api.openapi import refusals
from paraphrase.api.relay import may_wait
from paraphrase.service.problems import Refusal
from paraphrase.service.schemas import Info, Status
from paraphrase.settings import Settings
from paraphrase.workers.pool import Pool, not_ready


def add_routes(app: FastAPI, settings: Settings, pool: Pool, metrics: Metrics) -> None:
    @app.get("/health", tags=["service"])
    async def health() -> Status:
        """The process is alive. It answers while the models load, and under any load."""
        return Status()

    @app.get("/ready", tags=["service"], responses=refusals("not_ready"))
    async def ready() -> Status:
        """A worker has the models loaded and warm, and answers."""
        if not pool.is_ready:
            raise not_ready()
        return Status()

    # Uptime monitors often probe with HEAD.
    app.head("/health", include_in_schema=False)(health)
    app.head("/ready", include_in_schema=False)(ready)

    @app.get("/info", tags=["service"], responses=refusals("unauthorized", "not_ready"))
    async def info(request: Request) -> Info:
        """What is running, and its limits. At start-up it waits for the models."""
        if not (pool.load_ended.is_set() or may_wait(request)):
            raise not_ready()
        await pool.load_ended.wait()
        if not pool.info:
            raise Refusal("not_ready", "The models did not load.")
        limits = {
            **pool.info["limits"],
            "max_body_bytes": settings.max_body_bytes,
            "max_queue": settings.max_queue,
        }
        return Info(**{**pool.info, "limits": limits, "workers": len(pool.workers)})

    @app.get(
        "/metrics", tags=["service"], response_class=PlainTextResponse, responses=refusals("unauthorized")
    )
    async def prometheus_metrics() -> Response:
        """Metrics in the Prometheus text format."""
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)
