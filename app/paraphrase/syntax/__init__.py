"""Binary parse trees and the parsers that make them."""

from paraphrase.syntax.tree import Parser


def open_parser(name: str) -> Parser | None:
    """The named parser, or None for the bundle's own."""
    if name != "stanza":
        return None
    from paraphrase.syntax.stanza_parser import StanzaParser

    return StanzaParser()
