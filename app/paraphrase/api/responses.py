"""Problems as HTTP responses."""

from collections.abc import Mapping

from starlette.responses import Response

from paraphrase.service.problems import Problem

MEDIA_TYPE = "application/problem+json"
_RETRY_SOON = {"Retry-After": "1"}
HEADERS_BY_STATUS = {401: {"WWW-Authenticate": "Bearer"}, 429: _RETRY_SOON, 503: _RETRY_SOON}


def problem_response(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    headers = headers or HEADERS_BY_STATUS.get(problem.status)
    return Response(problem.model_dump_json(), problem.status, headers, MEDIA_TYPE)
