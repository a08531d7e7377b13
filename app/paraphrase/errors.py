"""The errors that the package raises on purpose."""


class InputError(ValueError):
    """A text or an option that cannot be used. `code` is stable; the message says what to do."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class SetupError(RuntimeError):
    """A setting, bundle, device or parser that stops start-up. The message is one line."""
