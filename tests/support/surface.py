"""All that users can name, as a flat table. It reads the released code and today's alike."""

import argparse
import inspect
import json
from importlib import import_module
from unittest import mock

from pydantic import BaseModel

DOCUMENTED_IMPORTS = (
    "paraphrase.inference.bundle.Bundle",
    "paraphrase_training.restoring.load_networks",
    "paraphrase_training.restoring.Networks",
    "paraphrase_training.encoder_graphs.load_encoder",
)


def routes(document):
    table = {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            table[route] = {}
            for status in operation["responses"]:
                table[f"{route} > {status}"] = {}
            for part, holder in (
                ("body", operation.get("requestBody")),
                ("200", operation["responses"]["200"]),
            ):
                if content := (holder or {}).get("content", {}).get("application/json"):
                    table |= _fields(
                        content["schema"], document, f"{route} > {part}", is_input=part == "body"
                    )
    return table


def commands():
    table = {}
    for module in ("paraphrase.cli.main", "paraphrase_training.cli"):
        with mock.patch.object(argparse.ArgumentParser, "parse_args", _give_parser):
            try:
                import_module(module).main([])
            except _ParserFound as found:
                table |= _flags(found.args[0], found.args[0].prog)
    return table


def settings():
    schema = import_module("paraphrase.settings").Settings.model_json_schema()
    return _fields(schema, schema, "settings", is_input=True)


def recipe_keys():
    schema = import_module("paraphrase_training.recipe").Recipe.model_json_schema()
    return _fields(schema, schema, "recipe", is_input=True)


def python_names():
    package = import_module("paraphrase")
    table = {}
    for name in (*(f"paraphrase.{name}" for name in package.__all__), *DOCUMENTED_IMPORTS):
        module, _, attribute = name.rpartition(".")
        value = getattr(import_module(module), attribute)
        if not inspect.isclass(value):
            table |= _parameters(value, name)
        elif issubclass(value, BaseModel):
            table[name] = {}
            table |= {f"{name} > {field}": {} for field in value.model_fields}
        elif fields := getattr(value, "__dataclass_fields__", None):
            table |= {name: {}} | {f"{name} > {field}": {} for field in fields}
        else:
            table |= _parameters(value.__init__, name)
            for method, function in inspect.getmembers(value, inspect.isfunction):
                if not method.startswith("_") or method in ("__enter__", "__exit__"):
                    table |= _parameters(function, f"{name}.{method}")
    return table


def broken_promises(released, today):
    broken = []
    for place, was in released.items():
        if (now := today.get(place)) is None:
            broken.append(f"{place} is gone")
            continue
        for fact in ("default", "position", "takes", "always"):
            if fact in was and now.get(fact) != was[fact]:
                broken.append(f"{place}: {fact} was {was[fact]!r} and is {now.get(fact)!r}")
        for fact in ("choices", "types"):
            if fact in now and not set(was.get(fact, ["any"])) <= set(now[fact]):
                broken.append(f"{place}: {fact} narrowed to {now[fact]}")
    for place, now in today.items():
        is_in_released = place.rpartition(" > ")[0] in released
        if now.get("required") and is_in_released and not released.get(place, {}).get("required"):
            broken.append(f"{place} is newly required")
    return broken


class _ParserFound(BaseException):
    pass


def _give_parser(parser, *arguments):
    raise _ParserFound(parser)


def _flags(parser, command):
    table = {command: {}}
    positions = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                table |= _flags(inner, f"{command} {name}")
            continue
        facts = {"required": action.required}
        if action.option_strings:
            facts["takes"] = action.nargs != 0
        if action.choices:
            facts["choices"] = list(action.choices)
        if action.default not in (None, argparse.SUPPRESS):
            facts["default"] = str(action.default)
        for name in action.option_strings or [f"argument {positions.index(action) + 1}"]:
            table[f"{command} > {name}"] = facts
    return table


def _parameters(function, name):
    table = {name: {}}
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
            table[f"{name} > {parameter.kind.description}"] = {}
            continue
        is_required = parameter.default is parameter.empty
        facts = {"required": True} if is_required else {"default": repr(parameter.default)}
        if parameter.kind != parameter.KEYWORD_ONLY:
            facts["position"] = position
        table[f"{name} > {parameter.name}"] = facts
    return table


def _variants(schema, document):
    if reference := schema.get("$ref"):
        schema = document
        for step in reference.split("/")[1:]:
            schema = schema[step]
    if "anyOf" in schema:
        return [variant for each in schema["anyOf"] for variant in _variants(each, document)]
    return [schema]


def _fields(schema, document, place, *, is_input):
    table = {}
    for variant in _variants(schema, document):
        for inner in (variant.get("items"), variant.get("additionalProperties")):
            if isinstance(inner, dict):
                table |= _fields(inner, document, place, is_input=is_input)
        for name, field in variant.get("properties", {}).items():
            is_required = name in variant.get("required", ())
            facts = _input_facts(field, document, is_required) if is_input else {}
            table[f"{place} > {name}"] = facts or ({"always": True} if is_required else {})
            table |= _fields(field, document, f"{place} > {name}", is_input=is_input)
    return table


def _input_facts(field, document, is_required):
    variants = _variants(field, document)
    facts = {"required": is_required, "types": sorted({variant.get("type", "any") for variant in variants})}
    if all("enum" in variant for variant in variants if variant.get("type") != "null"):
        facts["choices"] = [choice for variant in variants for choice in variant.get("enum", ())]
    # A section's own default would repeat its keys' defaults, and change with each new key.
    if field.get("default") is not None and not isinstance(field["default"], dict):
        facts["default"] = json.dumps(field["default"])
    return facts
