"""Where encoded sentences are kept between requests."""

from paraphrase.cache.memory import MemoryCache
from paraphrase.cache.protocol import Cache
from paraphrase.settings import Settings

__all__ = ["Cache", "MemoryCache", "open_cache"]


def open_cache(settings: Settings) -> Cache:
    if settings.redis_url is None:
        return MemoryCache(settings.cache_bytes)
    # Importing the client takes a noticeable part of start-up, so only its users pay.
    from paraphrase.cache.shared import RedisCache

    return RedisCache(settings.redis_url, settings.cache_seconds, MemoryCache(settings.cache_bytes))
