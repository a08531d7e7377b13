"""From the bytes of a request to its schema, or to a refusal that names the field."""

import json
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from itertools import count
from typing import Any, NoReturn, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from paraphrase.errors import InputError

Schema = TypeVar("Schema", bound=BaseModel)

MAX_FAULTS = 3
MAX_NAME_CHARS = 40


class TooManyObjects(Exception):
    """Reading was given up, before it took much time or memory."""


def parse_body(body: bytes, schema: type[Schema], most_objects: int | None = None) -> Schema:
    return validate(parse_json(body, most_objects), schema)


def parse_json(body: bytes, most_objects: int | None = None) -> object:
    # Not pydantic's parser: for half an emoji in one text it refuses a whole batch, and it cannot stop early.
    counter = _object_counter(most_objects) if most_objects else None
    try:
        return json.loads(body.decode("utf-8-sig"), parse_constant=_refuse_constant, object_hook=counter)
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


def validate(fields: object, schema: type[Schema]) -> Schema:
    try:
        return schema.model_validate(fields)
    except ValidationError as error:
        faults = error.errors(include_url=False, include_input=False)
    # A misspelt field is also a missing one, and the misspelling explains more.
    faults.sort(key=lambda fault: fault["type"] != "extra_forbidden")
    first, *others = (describe_fault(fault, schema) for fault in faults[:MAX_FAULTS])
    raise InputError("invalid_request", " ".join([first.cause, *map(str, others)]), first.field)


def _object_counter(most: int) -> Callable[[dict[str, Any]], dict[str, Any]]:
    seen = count(1)

    def keep(fields: dict[str, Any]) -> dict[str, Any]:
        if next(seen) > most:
            raise TooManyObjects
        return fields

    return keep


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)


def describe_fault(fault: ErrorDetails, schema: type[BaseModel] = BaseModel) -> InputError:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:MAX_NAME_CHARS]}" for step in fault["loc"])
    field = "".join(steps).removeprefix(".")
    match fault["type"]:
        case "extra_forbidden":
            meant = _field_meant(fault["loc"], schema)
            cause = "is not a known field" + (f"; did you mean {meant}?" if meant else ".")
        case "missing":
            cause = "is missing."
        case "model_type":
            cause = "should be a JSON object."
        case "string_unicode":
            cause = "holds a lone surrogate."
        case _:
            _, should, rest = fault["msg"].partition("should ")
            cause = f"{should}{rest}." if should else f"is not valid: {fault['msg']}."
    return InputError("invalid_request", cause if field else f"The body {cause}", field or None)


def _field_meant(place: tuple[int | str, ...], schema: type[BaseModel]) -> str | None:
    *parents, written = (step for step in place if isinstance(step, str))
    for parent in parents:
        schema = next(_models_in(schema.model_fields[parent].annotation), schema)
    written = written[:MAX_NAME_CHARS].lower()
    shortened = [name for name in schema.model_fields if written in name.split("_")]
    return next(iter(shortened or get_close_matches(written, schema.model_fields, n=1)), None)


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)
