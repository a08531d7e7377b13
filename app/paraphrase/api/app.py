"""The routes."""

import inspect
from typing import Annotated, Any

from fastapi import Body, FastAPI, Request, Response
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp

from paraphrase import __version__
from paraphrase.api.forwarding import Forward
from paraphrase.api.keys import STATIC_PREFIX, RequireKey
from paraphrase.api.metrics import Metrics
from paraphrase.api.observing import Observe
from paraphrase.api.openapi import EXAMPLE_DETAILS, describe_keys, refusals
from paraphrase.api.page import add_page
from paraphrase.api.responses import problem_response
from paraphrase.service.operations import OPERATIONS, Operation
from paraphrase.service.problems import Refusal, internal_error, problem
from paraphrase.service.schemas import Info, Status
from paraphrase.settings import Settings
from paraphrase.workers.pool import RETRY_SOON, Pool


def create_app(settings: Settings, pool: Pool) -> ASGIApp:
    app = FastAPIOffline(
        title="Paraphrase",
        version=__version__,
        description="Says whether two texts mean the same, in English, Chinese and Russian.",
        redoc_url=None,
        static_url=f"{STATIC_PREFIX}docs",
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={Refusal: _refuse, HTTPException: _refuse_route, Exception: _report_fault},
    )
    metrics = Metrics(pool)
    pool.on_report = metrics.count_report

    for operation in OPERATIONS.values():
        _describe_operation(app, operation)
    _add_service_routes(app, settings, pool, metrics)
    add_page(app)
    _complete_openapi(app, settings)

    service: ASGIApp = Forward(app, pool, settings.max_body_bytes)
    if settings.api_keys:
        service = RequireKey(service, settings.api_keys)
    return Observe(service, metrics, routes={getattr(route, "path", "") for route in app.routes})


def _describe_operation(app: FastAPI, operation: Operation) -> None:
    examples: Any = {name: {"value": value} for name, value in operation.examples.items()}

    def signature(body: Any) -> None:
        """Read for the OpenAPI document, and never called: `Forward` answers first."""

    signature.__annotations__["body"] = Annotated[operation.request, Body(openapi_examples=examples)]
    app.add_api_route(
        operation.path,
        signature,
        methods=["POST"],
        name=operation.run.__name__,
        description=inspect.getdoc(operation.run),
        tags=["paraphrase"],
        response_model=operation.reply,
        responses=refusals(*EXAMPLE_DETAILS),
    )


def _add_service_routes(app: FastAPI, settings: Settings, pool: Pool, metrics: Metrics) -> None:
    @app.get("/health", tags=["service"])
    async def health() -> Status:
        """The process is alive. It answers while the models load, and under any load."""
        return Status()

    @app.get("/ready", tags=["service"], responses=refusals("not_ready"))
    async def ready() -> Status:
        """The models are loaded and warm."""
        if not pool.is_ready:
            raise Refusal("not_ready", "The models are not loaded yet.", RETRY_SOON)
        return Status()

    # Uptime monitors often probe with HEAD.
    app.head("/health", include_in_schema=False)(health)
    app.head("/ready", include_in_schema=False)(ready)

    @app.get("/info", tags=["service"], responses=refusals("unauthorized", "not_ready"))
    async def info() -> Info:
        """What is running, and its limits. At start-up it waits for the models."""
        await pool.load_ended.wait()
        if not pool.info:
            raise Refusal("not_ready", "The models did not load.", RETRY_SOON)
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


def _complete_openapi(app: FastAPI, settings: Settings) -> None:
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        document = generate()
        describe_keys(document, required=bool(settings.api_keys))
        document["components"]["schemas"]["BatchRequest"]["properties"]["pairs"]["maxItems"] = (
            settings.max_batch_pairs
        )
        return document

    app.openapi = openapi  # type: ignore[method-assign]


async def _refuse(request: Request, refusal: Refusal) -> Response:
    return problem_response(refusal.problem, refusal.headers)


async def _report_fault(request: Request, error: Exception) -> Response:
    """Starlette raises the error again afterwards, and `Observe` logs it."""
    return problem_response(internal_error())


async def _refuse_route(request: Request, error: HTTPException) -> Response:
    if error.status_code != 405:
        return problem_response(problem("not_found", "There is no such route. /docs lists them."))
    allowed = (error.headers or {}).get("Allow", "GET")
    return problem_response(problem("method_not_allowed", f"This route takes {allowed}."), {"Allow": allowed})
