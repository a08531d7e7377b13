"""Refusals, as RFC 9457 problem details."""

from http import HTTPStatus

from pydantic import BaseModel, Field

MEDIA_TYPE = "application/problem+json"
MAX_DETAIL_CHARS = 600

# Every other code is about the content of a well-formed request, and so 422.
STATUS_BY_CODE = {
    "malformed_body": 400,
    "unauthorized": 401,
    "not_found": 404,
    "method_not_allowed": 405,
    "body_too_large": 413,
    "overloaded": 429,
    "client_gone": 499,
    "internal_error": 500,
    "not_ready": 503,
}
# Python renamed 413 and 422 in 3.13, and 499 is nginx's.
TITLES = {413: "Content Too Large", 422: "Unprocessable Content", 499: "Client Closed Request"}


class Problem(BaseModel):
    """Why a request, or one pair of a batch, was refused."""

    type: str = "about:blank"
    title: str
    status: int
    code: str = Field(description="Stable: branch on this.")
    detail: str = Field(description="The field, the cause and what to do.")


def problem(code: str, detail: str) -> Problem:
    status = STATUS_BY_CODE.get(code, 422)
    # A detail may name a field of the request, and that may hold a lone surrogate.
    detail = detail[:MAX_DETAIL_CHARS].encode(errors="backslashreplace").decode()
    return Problem(
        title=TITLES.get(status) or HTTPStatus(status).phrase, status=status, code=code, detail=detail
    )


def internal_error() -> Problem:
    return problem("internal_error", "The service failed on this request. Its log has the X-Request-ID.")


class Refusal(Exception):
    """Ends a request with a problem."""

    def __init__(self, code: str, detail: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(detail)
        self.problem = problem(code, detail)
        self.headers = headers
