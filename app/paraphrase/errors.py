"""The errors that the package raises on purpose."""

from typing import Literal, Self

# What a front can act on, and so words its own advice for.
Reason = Literal["sentence_too_long", "article_too_long"]

_PYTHON_ADVICE: dict[Reason, str] = {
    "sentence_too_long": "Compare it as an article, with compare_articles.",
    "article_too_long": "Compare it in parts, or raise PARAPHRASE_MAX_ARTICLE_CHARS.",
}


class InputError(ValueError):
    """A text or an option that cannot be used. `code` is stable; the message says what to do.

    With a `field`, `cause` goes on from its name: "text_a" "has nothing to read."
    """

    def __init__(
        self, code: str, detail: str, field: str | None = None, reason: Reason | None = None
    ) -> None:
        super().__init__(code, detail, field, reason)
        self.code = code
        self.cause = detail
        self.field = field
        self.reason = reason
        self.detail = self.worded()

    def worded(self, name: str | None = None, **advice: str) -> str:
        """The message, with a front's own name for the field and its own advice for a reason."""
        ending = self.reason and advice.get(self.reason, _PYTHON_ADVICE[self.reason])
        return " ".join(filter(None, (self.field and (name or self.field), self.cause, ending)))

    def within(self, place: str) -> Self:
        """The same error, saying which of several items it is about."""
        placed = type(self)(self.code, self.cause, self.field, self.reason)
        placed.detail = f"{place}: {self.detail}"
        return placed

    def __str__(self) -> str:
        return self.detail


class SetupError(RuntimeError):
    """A setting, bundle, device or parser that stops start-up. The message is one line."""
