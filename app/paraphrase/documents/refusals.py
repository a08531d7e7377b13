"""What every reader may say about a document."""

MEGABYTE = 1024 * 1024


class Unreadable(Exception):
    """The message goes on from the name of the file, as in "is locked with a password"."""


def locked() -> Unreadable:
    return Unreadable("is locked with a password. Save a copy without one.")


def too_large(limit: str) -> Unreadable:
    return Unreadable(f"is too large: {limit}. Save it in parts.")
