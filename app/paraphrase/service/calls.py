"""What an operation is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import BaseModel

from paraphrase.results import Verdict

if TYPE_CHECKING:
    from paraphrase.detector import Detector


class Call(NamedTuple):
    """A client's bytes, unread, and what the front adds to them."""

    body: bytes
    parameters: Mapping[str, Any] = {}
    # The front's own advice, by the `reason` of an error.
    advice: Mapping[str, str] = {}


# The reply, and the verdicts in it for the metrics.
Answer = tuple[BaseModel, Sequence[Verdict]]
# It crosses to a worker by name, so it must be a module's own function.
Operation = Callable[["Detector", Call], Answer]
