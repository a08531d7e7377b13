"""Refusals, as RFC 9457 problem details."""

from collections.abc import Mapping
from http import HTTPStatus

from pydantic import BaseModel, Field

from paraphrase.errors import InputError

MAX_DETAIL_CHARS = 600

# Every other code is about the content of a well-formed request, and so 422.
STATUS_BY_CODE = {
    "malformed_body": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "collection_exists": 409,
    "body_too_large": 413,
    "overloaded": 429,
    "client_gone": 499,
    "internal_error": 500,
    "not_ready": 503,
    "store_unavailable": 503,
    "rebuilding": 503,
}
# Python renamed 413 and 422 in 3.13, and 499 is nginx's.
TITLES = {413: "Content Too Large", 422: "Unprocessable Content", 499: "Client Closed Request"}


def _is_absent(value: object) -> bool:
    return value is None


class Problem(BaseModel):
    """Why a request, or one pair of a batch, was refused."""

    type: str = "about:blank"
    title: str
    status: int
    code: str = Field(description="Stable: branch on this.")
    detail: str = Field(description="The field, the cause and what to do.")
    field: str | None = Field(
        default=None, exclude_if=_is_absent, description="The field at fault. `detail` starts with it."
    )
    reason: str | None = Field(
        default=None, exclude_if=_is_absent, description="Stable, and finer than `code`: `sentence_too_long`."
    )
    cause: str | None = Field(
        default=None, exclude_if=_is_absent, description="With `field`: `detail` without its name or advice."
    )


def problem(code: str, detail: str, **more: str | None) -> Problem:
    status = STATUS_BY_CODE.get(code, 422)
    title = TITLES.get(status) or HTTPStatus(status).phrase
    fitted = {name: _fit(text) for name, text in {"detail": detail, **more}.items() if text}
    return Problem(title=title, status=status, code=code, **fitted)


def problem_of(error: InputError, advice: Mapping[str, str] = {}) -> Problem:
    """`advice` is a front's own, by the error's reason."""
    detail = error.worded(**advice) if error.reason else error.detail
    return problem(
        error.code, detail, field=error.field, reason=error.reason, cause=error.field and error.cause
    )


def internal_error() -> Problem:
    return problem("internal_error", "The service failed on this request. Its log has the X-Request-ID.")


class Refusal(Exception):
    """Ends a request with a problem."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.problem = problem(code, detail)


def _fit(text: str) -> str:
    """It may name a field of the request, and that may hold a lone surrogate."""
    return text[:MAX_DETAIL_CHARS].encode(errors="backslashreplace").decode()
