"""The parts of the OpenAPI document that FastAPI cannot work out: refusals and keys."""

from typing import Any

from paraphrase.api.keys import is_open
from paraphrase.service.problems import MEDIA_TYPE, Problem, problem

EXAMPLE_DETAILS = {
    "malformed_body": "The body is not JSON: Expecting value at line 1, column 12.",
    "unauthorized": "The key is missing or wrong.",
    "body_too_large": "The body is over the limit of 8,388,608 bytes.",
    "invalid_request": "text_b is missing.",
    "blank_text": "text_a has nothing to read.",
    "unsupported_language": "text_a is in a script that is not supported.",
    "text_too_long": "text_a is too long for a sentence. Use /paraphrase/article.",
    "overloaded": "The queue is full.",
    "internal_error": "The service failed on this request.",
    "not_ready": "The models are not loaded yet.",
}
RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


def refusals(*codes: str) -> dict[int | str, dict[str, Any]]:
    """OpenAPI responses for these codes."""
    by_status: dict[int, list[Problem]] = {}
    for code in codes:
        example = problem(code, EXAMPLE_DETAILS[code])
        by_status.setdefault(example.status, []).append(example)
    return {status: _response(examples) for status, examples in by_status.items()}


def describe_keys(document: dict[str, Any], *, required: bool) -> None:
    document["components"]["securitySchemes"] = {
        "key": {"type": "http", "scheme": "bearer", "description": "Needed when PARAPHRASE_API_KEYS is set."}
    }
    for path, methods in document["paths"].items():
        if required and not is_open(path):
            for operation in methods.values():
                operation["security"] = [{"key": []}]


def _response(examples: list[Problem]) -> dict[str, Any]:
    content = {
        "schema": {"$ref": "#/components/schemas/Problem"},
        "examples": {example.code: {"value": example.model_dump()} for example in examples},
    }
    response = {
        "description": ", ".join(f"`{example.code}`" for example in examples),
        "content": {MEDIA_TYPE: content},
    }
    return {**response, "headers": RETRY_AFTER} if examples[0].status in (429, 503) else response
