"""Says whether two sentences, or two articles, mean the same."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from paraphrase.errors import InputError, SetupError

if TYPE_CHECKING:
    from paraphrase.detector import Detector
    from paraphrase.documents.reading import Document, read_document
    from paraphrase.mining.results import Findings, FoundArticlePair, FoundPair, SharedTemplate, Skipped
    from paraphrase.results import (
        Alignment,
        ArticleVerdict,
        Coverage,
        Difference,
        Evidence,
        Grades,
        LeftOut,
        LeftOutSpan,
        Match,
        Matrix,
        Notice,
        Span,
        Verdict,
    )
    from paraphrase.store.results import Added, CollectionInfo, Hit, NewText, StoredText, StoreError

__version__ = "0.1.0"
__all__ = [
    "Added",
    "Alignment",
    "ArticleVerdict",
    "CollectionInfo",
    "Coverage",
    "Detector",
    "Difference",
    "Document",
    "Evidence",
    "Findings",
    "FoundArticlePair",
    "FoundPair",
    "Grades",
    "Hit",
    "InputError",
    "LeftOut",
    "LeftOutSpan",
    "Match",
    "Matrix",
    "NewText",
    "Notice",
    "SetupError",
    "SharedTemplate",
    "Skipped",
    "Span",
    "StoreError",
    "StoredText",
    "Verdict",
    "read_document",
]
_MODULES = {
    "Detector": "detector",
    **dict.fromkeys(("Document", "read_document"), "documents.reading"),
    **dict.fromkeys(
        ("Findings", "FoundArticlePair", "FoundPair", "SharedTemplate", "Skipped"), "mining.results"
    ),
    **dict.fromkeys(
        ("Added", "CollectionInfo", "Hit", "NewText", "StoreError", "StoredText"), "store.results"
    ),
}


def __getattr__(name: str) -> Any:
    # Imported late, so that the command line and the HTTP front start without ONNX Runtime.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"paraphrase.{_MODULES.get(name, 'results')}"), name)
