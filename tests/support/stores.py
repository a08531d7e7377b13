from pathlib import Path

import pytest
from benchmarks.postgresql import INITDB

needs_postgresql = pytest.mark.skipif(not INITDB, reason="the PostgreSQL server is not installed")
DATABASES = ["sqlite", pytest.param("postgresql", marks=needs_postgresql)]

# It loads in a moment, and knows the sentences below.
TINY_BUNDLE = Path(__file__).parents[1] / "released/bundle"
LAMP, LAMP_AGAIN = "The poet sold the lamp in Lima.", "In Lima the poet sold the lamp."
BOAT, BOAT_AGAIN = "The judge painted the boat in Perth.", "In Perth the judge painted the boat."
TENT = "The nurse washed the tent in Oslo."


def ids(found):
    return [each.id for each in found]
