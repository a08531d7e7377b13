"""Says whether two sentences, or two articles, mean the same."""

from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from paraphrase.errors import InputError, SetupError
from paraphrase.results import (
    Alignment,
    ArticleVerdict,
    Coverage,
    Difference,
    Evidence,
    Grades,
    Match,
    Notice,
    Span,
    Verdict,
)

if TYPE_CHECKING:
    from paraphrase.detector import Detector

__version__ = version("paraphrase")
__all__ = [
    "Alignment",
    "ArticleVerdict",
    "Coverage",
    "Detector",
    "Difference",
    "Evidence",
    "Grades",
    "InputError",
    "Match",
    "Notice",
    "SetupError",
    "Span",
    "Verdict",
]


def __getattr__(name: str) -> Any:
    # Imported late, so that the command line and the HTTP front start without ONNX Runtime.
    if name == "Detector":
        from paraphrase.detector import Detector

        return Detector
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
