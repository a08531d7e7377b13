"""From the bytes of a request to its schema, or to a refusal that names the field."""

import json
from difflib import get_close_matches
from typing import NoReturn, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from paraphrase.errors import InputError

Schema = TypeVar("Schema", bound=BaseModel)

MAX_FAULTS = 3
MAX_NAME_CHARS = 40


def parse_body(body: bytes, schema: type[Schema]) -> Schema:
    """Read JSON whatever the declared content type, so that a plain `curl -d` works."""
    try:
        return schema.model_validate(_parse_json(body))
    except ValidationError as error:
        faults = error.errors(include_url=False, include_input=False)
        # A misspelt field is also a missing one, and the misspelling explains more.
        faults.sort(key=lambda fault: fault["type"] != "extra_forbidden")
        detail = " ".join(_describe(fault, schema) for fault in faults[:MAX_FAULTS])
        raise InputError("invalid_request", detail) from None


def _parse_json(body: bytes) -> object:
    try:
        return json.loads(body.decode("utf-8-sig"), parse_constant=_refuse_constant)
    except UnicodeDecodeError as error:
        cause = f"is not UTF-8 (byte {error.start}). Send uncompressed JSON in UTF-8"
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            cause = "is empty. Send a JSON object"
        elif "\0" in error.doc[:2]:
            cause = "looks like UTF-16. Send JSON in UTF-8"
        else:
            cause = (
                f"is not JSON: {error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
            )
    except RecursionError:
        cause = "is nested too deeply. Send a plain JSON object"
    except ValueError:
        cause = "holds NaN, Infinity or a number of thousands of digits. Send ordinary JSON numbers"
    raise InputError("malformed_body", f"The body {cause}.")


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)


def _describe(fault: ErrorDetails, schema: type[BaseModel]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:MAX_NAME_CHARS]}" for step in fault["loc"])
    field = "".join(steps).removeprefix(".")
    match fault["type"]:
        case "extra_forbidden":
            close = get_close_matches(field, schema.model_fields, n=1)
            return f"{field} is not a known field" + (f"; did you mean {close[0]}?" if close else ".")
        case "missing":
            return f"{field} is missing."
        case "model_type":
            return f"{field or 'The body'} should be a JSON object."
        case "string_unicode":
            return f"{field or 'The name of a field'} holds a lone surrogate."
    return f"{field or 'The body'}: {fault['msg']}."
