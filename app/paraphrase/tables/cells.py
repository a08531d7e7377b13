"""A cell's value in the forms that the formats can hold."""

import base64
import datetime
import json
import math
import re
from typing import Any

SURROGATES = re.compile("[\ud800-\udfff]")
# All that starts like a formula, but for a negative number or a lone sign. `+7916…` would lose its plus.
_FORMULA = re.compile(r"'*\s*(=|(?!(\+|-[\d.,]*([eE][-+]?\d+)?%?)\Z)[-+@])")


def as_text(value: Any) -> str:
    """A cell as a person would type it. An empty cell is the empty string."""
    match value:
        case str():
            return value
        case None:
            return ""
        case float() if math.isnan(value):
            return ""
        case bool() | list() | tuple() | dict():
            return as_json(value)
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case bytes():
            try:
                return value.decode()
            except UnicodeDecodeError:
                return base64.b64encode(value).decode()
    return str(value)


def as_json(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False, default=as_text)
    except ValueError:
        # JSON has no NaN and no infinity.
        lax = json.dumps(value, default=as_text)
        return as_json(json.loads(lax, parse_constant=lambda name: None if name == "NaN" else name))


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def guard_formula(text: str) -> str:
    """An apostrophe is the only way that a CSV file has to say "this is text"."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
