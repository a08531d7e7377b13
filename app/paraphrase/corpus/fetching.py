"""Downloads one feed, within a time and a size."""

import asyncio
import zlib
from typing import NamedTuple

import httpx

from paraphrase import __version__
from paraphrase.errors import SetupError

MAX_REDIRECTS = 5
_HEADERS = {
    "User-Agent": f"paraphrase/{__version__}",
    "Accept": "application/rss+xml, application/atom+xml, application/xml;q=0.9, */*;q=0.5",
    "Accept-Encoding": "gzip",
}
_GZIP_MARK = b"\x1f\x8b"


class FeedError(Exception):
    """Why one feed gave nothing."""


class Limits(NamedTuple):
    seconds: float
    bytes: int


class Download(NamedTuple):
    content: bytes
    charset: str | None


def open_client() -> httpx.AsyncClient:
    try:
        # The client's own limits are for each read, which a server that drips bytes never reaches.
        return httpx.AsyncClient(headers=_HEADERS, timeout=None)
    except (ValueError, httpx.InvalidURL):
        # The error's own words may hold the proxy's password.
        raise SetupError(
            "The proxy settings cannot be used. HTTP_PROXY, HTTPS_PROXY and ALL_PROXY must start with "
            "http://, https:// or socks5://, and NO_PROXY may hold no IPv6 range."
        ) from None


async def download(client: httpx.AsyncClient, address: str, limits: Limits) -> Download:
    try:
        async with asyncio.timeout(limits.seconds):
            return await _follow(client, client.build_request("GET", address), limits.bytes)
    except TimeoutError:
        raise FeedError(f"no whole answer in {limits.seconds:g} s (see --timeout)") from None
    except (httpx.HTTPError, httpx.InvalidURL, zlib.error, ValueError) as error:
        raise FeedError(str(error).rstrip(".") or "the connection was lost") from None


async def _follow(client: httpx.AsyncClient, request: httpx.Request, max_bytes: int) -> Download:
    """By hand, since the client would read each redirect's body with no limit."""
    for _ in range(MAX_REDIRECTS + 1):
        response = await client.send(request, stream=True)
        try:
            if response.next_request:
                request = response.next_request
            elif response.is_success:
                return Download(await _read(response, max_bytes), response.charset_encoding)
            else:
                raise FeedError(f"HTTP status {response.status_code}")
        finally:
            await response.aclose()
    raise FeedError(f"more than {MAX_REDIRECTS} redirects")


async def _read(response: httpx.Response, max_bytes: int) -> bytes:
    """The client would unpack with no limit, and not a `.gz` file that is served as it is."""
    content = bytearray()
    async for chunk in response.aiter_raw():
        content += chunk
        if len(content) > max_bytes:
            raise too_large(max_bytes)
    if content.startswith(_GZIP_MARK):
        content = bytearray(zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(content, max_bytes + 1))
    if len(content) > max_bytes:
        raise too_large(max_bytes)
    return bytes(content)


def too_large(max_bytes: int) -> FeedError:
    return FeedError(f"over {max_bytes:,} bytes (see --max-bytes)")
