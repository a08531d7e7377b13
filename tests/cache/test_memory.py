from paraphrase.cache import MemoryCache, open_cache
from paraphrase.cache.memory import ENTRY_OVERHEAD
from paraphrase.settings import load_settings

VALUE = bytes(1000)
ENTRY = 1 + len(VALUE) + ENTRY_OVERHEAD


def test_it_serves_without_redis():
    cache = open_cache(load_settings(redis_url=None))
    cache.put_many({b"a": b"one"})
    assert (cache.name, cache.get_many([b"b", b"a", b"a"])) == ("memory", [None, b"one", b"one"])


def test_the_least_recently_used_entry_goes_first():
    cache = MemoryCache(2 * ENTRY)
    cache.put_many({b"a": VALUE, b"b": VALUE})
    cache.get_many([b"a"])
    cache.put_many({b"c": VALUE})
    assert cache.get_many([b"a", b"b", b"c"]) == [VALUE, None, VALUE]


def test_rewriting_an_entry_takes_no_more_room():
    cache = MemoryCache(2 * ENTRY)
    for key in (b"a", b"b", b"b", b"b"):
        cache.put_many({key: VALUE})
    assert cache.get_many([b"a", b"b"]) == [VALUE, VALUE]


def test_an_entry_too_large_to_fit_evicts_nothing():
    cache = MemoryCache(2 * ENTRY)
    cache.put_many({b"a": VALUE, b"b": 3 * VALUE})
    assert cache.get_many([b"a", b"b"]) == [VALUE, None]
