"""What a name, an id, a scope and attached data may be."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from paraphrase.errors import InputError
from paraphrase.store import results
from paraphrase.store.results import NewText

_SURROGATE = re.compile("[\ud800-\udfff]")
_UNFIT_FOR_A_URL = re.compile("[\x00-\x1f\x7f\ud800-\udfff]|\\A\\.{0,2}\\Z")


def is_id(value: object, most_chars: int = results.MAX_ID_CHARS) -> bool:
    return isinstance(value, str) and len(value) <= most_chars and not _UNFIT_FOR_A_URL.search(value)


def check_id(value: object, field: str = "id") -> None:
    if not is_id(value):
        cause = f"should be a string of 1 to {results.MAX_ID_CHARS} characters with no control character"
        raise InputError("invalid_request", f"{cause}, and not . or ..", field)


def check_name(name: str) -> None:
    if not is_id(name, results.MAX_NAME_CHARS) or "/" in name:
        cause = (
            f"should be a string of 1 to {results.MAX_NAME_CHARS} characters with no control character or /"
        )
        raise InputError("invalid_request", f"{cause}, and not . or ..", "name")


def check_scope(scope: object) -> None:
    if scope is not None:
        _check_string(scope, "scope", results.MAX_SCOPE_CHARS)


def check_count(count: object, field: str, most: int) -> None:
    if type(count) is not int or not 1 <= count <= most:
        raise InputError("invalid_request", f"should be a whole number from 1 to {most:,}.", field)


def checked_ignore(ignore: Iterable[str]) -> list[str]:
    texts = list(ignore)
    if isinstance(ignore, str) or not all(isinstance(each, str) for each in texts):
        raise InputError("invalid_request", "should be a list of texts.", "ignore")
    _check_string("\n".join(texts), "ignore", results.MAX_IGNORED_CHARS)
    return texts


def checked_text(item: object, index: int) -> NewText:
    if isinstance(item, NewText):
        return item
    if not isinstance(item, Mapping | BaseModel):
        raise InputError("invalid_request", 'should look like {"id": "7", "text": "…"}.', f"texts[{index}]")
    try:
        return NewText.model_validate(dict(item))
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, (f"texts[{index}]", *first["loc"])))
        raise InputError("invalid_request", f"is not valid: {first['msg']}.", field) from None


def data_as_json(data: Any) -> str:
    try:
        text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        size = len(text.encode())
    except (TypeError, ValueError, RecursionError):
        cause = "should be JSON, with finite numbers and no lone surrogate."
        raise InputError("invalid_request", cause, "data") from None
    if size > results.MAX_DATA_BYTES:
        cause = f"has {size:,} bytes as JSON, and the limit is {results.MAX_DATA_BYTES:,}."
        raise InputError("invalid_request", cause, "data")
    # What cannot be sent back would break every page and search that meets it.
    level = [data]
    for _ in range(results.MAX_DATA_DEPTH):
        holders = (each.values() if isinstance(each, dict) else each for each in level)
        level = [inner for holder in holders if _is_nested(holder) for inner in holder]
    if level:
        raise InputError("invalid_request", f"is nested deeper than {results.MAX_DATA_DEPTH} levels.", "data")
    return text


def _is_nested(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _check_string(value: object, field: str, most_chars: int) -> None:
    if not isinstance(value, str) or _SURROGATE.search(value):
        raise InputError("invalid_request", "should be a string with no lone surrogate.", field)
    if len(value) > most_chars:
        cause = f"has {len(value):,} characters, and the limit is {most_chars:,}."
        raise InputError("invalid_request", cause, field)
