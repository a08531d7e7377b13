"""The first promise: every route, field, command, flag, setting and Python name of 651c6ea is still there."""

import json
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from paraphrase.api.app import create_app
from paraphrase.settings import load_settings
from paraphrase.workers.pool import Pool
from paraphrase_training.recipe import Recipe, load_recipe
from support import surface


def recorded(name):
    return map(json.loads, Path(__file__).with_name(f"{name}.jsonl").read_text().splitlines())


def released(kind):
    return {place: facts for of, place, facts in recorded("surface") if of == kind}


@pytest.mark.parametrize("kind", ["commands", "settings", "python_names", "recipe_keys"])
def test_every_name_is_kept(kind):
    assert released(kind)
    assert surface.broken_promises(released(kind), getattr(surface, kind)()) == []


def test_every_route_and_field_is_kept():
    settings = load_settings()
    document = TestClient(create_app(settings, Pool(settings))).get("/openapi.json").json()
    assert surface.broken_promises(released("routes"), surface.routes(document)) == []


def test_the_packaged_recipes_keep_their_names_and_copies_of_them_are_still_read():
    for row in recorded("recipes"):
        assert Recipe.model_validate(row["recipe"]).news == tuple(row["recipe"]["news"])
        assert load_recipe(row["name"]).news


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"paraphrase serve > --port": None}, "is gone"),
        ({"paraphrase serve > --port": {"takes": True, "default": "80"}}, "default was '8000'"),
        ({"paraphrase serve > --key": {"required": True}}, "newly required"),
        ({"paraphrase compare > --model": {"takes": True, "choices": ["hybrid"]}}, "narrowed"),
    ],
)
def test_a_break_is_noticed(change, complaint):
    today = {place: facts for place, facts in (released("commands") | change).items() if facts is not None}
    (broken,) = surface.broken_promises(released("commands"), today)
    assert complaint in broken
