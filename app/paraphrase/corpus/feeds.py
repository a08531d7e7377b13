"""The headlines of RSS and Atom feeds."""

import asyncio
import io
import re
import time
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from xml.sax import SAXException

import feedparser
import lxml.html

from paraphrase.corpus.fetching import Download, FeedError, Limits, download, open_client, too_large
from paraphrase.errors import InputError
from paraphrase.files.decoding import find_encoding

FEEDS_AT_ONCE = 8
MAX_HEADLINE_CHARS = 1000
MAX_LINK_CHARS = 2000
TIME_FORMAT = "%Y-%m-%dT%H:%M:%SZ"
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_ENTITY = re.compile("<!ENTITY[^>]*")
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""")


class Headline(NamedTuple):
    text: str
    source: str
    link: str | None
    published: str | None


def read_feeds(addresses: Sequence[str], limits: Limits) -> list[list[Headline] | FeedError]:
    """For each feed in order, its headlines or why it has none."""
    return asyncio.run(_read_feeds(addresses, limits))


def public_address(address: str) -> str:
    """Without the password and the query, where private feeds keep their keys."""
    return re.sub(r"(?<=//)[^/]*@|[?#].*", "", address)


async def _read_feeds(addresses: Sequence[str], limits: Limits) -> list[list[Headline] | FeedError]:
    turns = asyncio.Semaphore(FEEDS_AT_ONCE)

    async def read(address: str) -> list[Headline] | FeedError:
        try:
            async with turns:
                feed = await download(client, address, limits)
                return await asyncio.to_thread(_parse, feed, urlsplit(address).hostname or "", limits.bytes)
        except FeedError as error:
            return error
        except Exception as error:  # feedparser fails in many ways on bad input, and the other feeds go on
            return FeedError(f"cannot be read ({type(error).__name__})")

    async with open_client() as client:
        return await asyncio.gather(*map(read, addresses))


def _parse(feed: Download, host: str, max_bytes: int) -> list[Headline]:
    text = _decode(feed)
    # A long entity that is used many times makes a small feed a huge one.
    if max(map(len, _ENTITY.findall(text)), default=0) * text.count("&") > max_bytes:
        raise too_large(max_bytes)
    # Given plain bytes, feedparser would first try them as a file's name.
    headers = {"content-type": "application/xml; charset=utf-8"}
    parsed = feedparser.parse(io.BytesIO(text.encode()), response_headers=headers)
    if not parsed.get("version") and not parsed.entries:
        raise FeedError("not an RSS or Atom feed")
    source = _title(parsed.feed) or host
    headlines = [
        Headline(text, source, _link(entry), _published(entry))
        for entry in parsed.entries
        if (text := _title(entry))
    ]
    if not headlines and isinstance(parsed.get("bozo_exception"), SAXException):
        raise FeedError("its XML is damaged")
    return headlines


def _decode(feed: Download) -> str:
    """For one bad byte, feedparser would read the whole feed in another encoding."""
    declared = _DECLARED.match(feed.content)
    # Many servers claim one charset for every file, so it counts only where the feed tells nothing.
    named = declared[1].decode() if declared else feed.charset
    try:
        codec = find_encoding(io.BytesIO(feed.content), "it", named)
    except InputError:
        raise FeedError("not text in a known encoding") from None
    # Feeds that say GB2312 use the characters of its successors.
    return feed.content.decode("gb18030" if codec.lower() == "gb2312" else codec, "replace").lstrip("\ufeff")


def _title(item: Any) -> str:
    title = item.get("title", "")
    if "html" in item.get("title_detail", {}).get("type", ""):
        title = lxml.html.fromstring(re.sub(r"<(?=br|p\b)", " <", f"<div>{title}</div>")).text_content()
    title = " ".join(_CONTROLS.sub(" ", title).split())
    return title if len(title) <= MAX_HEADLINE_CHARS else ""


def _link(entry: Any) -> str | None:
    link = entry.get("link", "")
    return link if re.fullmatch(r"https?://\S+", link) and len(link) <= MAX_LINK_CHARS else None


def _published(entry: Any) -> str | None:
    moment = entry.get("published_parsed") or dict(entry).get("updated_parsed")
    return time.strftime(TIME_FORMAT, moment) if moment else None
