"""Problems as HTTP responses."""

from collections.abc import Mapping

from starlette.responses import Response

from paraphrase.service.problems import MEDIA_TYPE, Problem


def problem_response(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    return Response(problem.model_dump_json(), problem.status, headers, MEDIA_TYPE)
