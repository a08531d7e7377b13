"""Keeps web pages away from the collections of a service that has no keys.

A key is never sent unasked, so a service with keys needs none of this.
"""

import ipaddress
from collections.abc import Awaitable, Callable, Sequence

from starlette.requests import Request

from paraphrase.service.problems import Refusal


def own_pages_only(allowed_hosts: Sequence[str]) -> Callable[[Request], Awaitable[None]]:
    allowed = {"localhost", *map(_name_in, allowed_hosts)}

    async def check(request: Request) -> None:
        host = request.headers.get("host", "").lower()
        # A page can point its own domain at this machine, and then counts as the same origin.
        if not ((name := _name_in(host)) in allowed or _is_address(name)):
            raise Refusal(
                "forbidden",
                "Without keys, collections answer only to localhost and to IP addresses. "
                "Add this host's name to PARAPHRASE_ALLOWED_HOSTS, or set PARAPHRASE_API_KEYS.",
            )
        if site := request.headers.get("sec-fetch-site"):
            is_own = site in ("same-origin", "none")
        else:
            is_own = request.headers.get("origin", f"//{host}").lower().partition("//")[2] == host
        if not is_own:
            raise Refusal("forbidden", "A web page of another origin may not use collections.")

    return check


def _name_in(host: str) -> str:
    name, colon, port = host.lower().rpartition(":")
    return (name if colon and port.isdecimal() else host.lower()).strip("[]")


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
