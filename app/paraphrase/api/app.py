"""The application: its routes, and the layers around them."""

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.routing import Route
from starlette.types import ASGIApp

from paraphrase import __version__
from paraphrase.api.keys import STATIC_PREFIX, RequireKey
from paraphrase.api.metrics import Metrics
from paraphrase.api.observing import Observe
from paraphrase.api.openapi import complete_document
from paraphrase.api.page import add_page
from paraphrase.api.relay import Relay
from paraphrase.api.responses import problem_response
from paraphrase.api.routes import collections, comparing, documents, rerank, status
from paraphrase.service.bodies import describe_fault
from paraphrase.service.problems import Refusal, internal_error, problem, problem_of
from paraphrase.settings import Settings
from paraphrase.workers.pool import Pool


def create_app(settings: Settings, pool: Pool) -> ASGIApp:
    app = FastAPIOffline(
        title="Paraphrase",
        version=__version__,
        description="Says whether two texts mean the same.",
        redoc_url=None,
        # Its spans would hold users' ids, and asking whether it is on slows every request.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        static_url=f"{STATIC_PREFIX}docs",
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={
            Refusal: _refuse,
            RequestValidationError: _refuse_parameter,
            HTTPException: _refuse_route,
            Exception: _report_fault,
        },
    )
    metrics = Metrics(pool)
    pool.on_report = metrics.count_report
    relay = Relay(pool, settings)

    comparing.add_routes(app, relay)
    collections.add_routes(app, relay, settings)
    rerank.add_routes(app, relay)
    documents.add_routes(app, relay)
    status.add_routes(app, settings, pool, metrics)
    add_page(app)
    complete_document(app, settings)

    service = RequireKey(app, settings.api_keys) if settings.api_keys else app
    return Observe(service, metrics, {route.path_format for route in app.routes if isinstance(route, Route)})


async def _refuse(request: Request, refusal: Refusal) -> Response:
    return problem_response(refusal.problem)


async def _refuse_parameter(request: Request, error: RequestValidationError) -> Response:
    fault = error.errors()[0]
    return problem_response(problem_of(describe_fault(fault | {"loc": fault["loc"][1:]})))


async def _report_fault(request: Request, error: Exception) -> Response:
    """Starlette raises the error again afterwards, and `Observe` logs it."""
    return problem_response(internal_error())


async def _refuse_route(request: Request, error: HTTPException) -> Response:
    if error.status_code != 405:
        return problem_response(problem("not_found", "There is no such route. /docs lists them."))
    # Starlette names the methods of the first route with this path alone.
    routes = (route for route in request.app.routes if isinstance(route, Route))
    matching = (route for route in routes if route.path_regex.match(request.scope["path"]))
    allowed = ", ".join(sorted({method for route in matching for method in route.methods or ()})) or "GET"
    return problem_response(problem("method_not_allowed", f"This route takes {allowed}."), {"Allow": allowed})
