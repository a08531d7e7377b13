"""The models: from features to the three grades. A new one is a file here and a line in `_OPENERS`."""

from collections.abc import Callable

from paraphrase.errors import InputError
from paraphrase.graders.deep import open_deep
from paraphrase.graders.hybrid import open_hybrid
from paraphrase.graders.protocol import Model
from paraphrase.graders.wurae import open_wurae
from paraphrase.inference.models import Models

# Opening loads nothing. It gives None for a model that the bundle was trained without, and raises
# InputError for one that the user could install.
_OPENERS: dict[str, Callable[[Models], Model | None]] = {
    "wurae": open_wurae,
    "hybrid": open_hybrid,
    "deep": open_deep,
}
MODEL_NAMES = tuple(_OPENERS)


def open_model(name: str | None, models: Models) -> Model:
    """Without a name, the most accurate that the bundle holds."""
    name = name or [each for each in models.bundle.manifest.models if each in _OPENERS][-1]
    if name in _OPENERS and (model := _OPENERS[name](models)):
        return model
    names = " or ".join(model_names(models))
    raise InputError("invalid_request", f"Option model: this bundle has no {name[:40]}. Use {names}.")


def model_names(models: Models) -> list[str]:
    """Those that can answer, from the least accurate to the most."""
    names = []
    for name, opener in _OPENERS.items():
        try:
            names += [name] if opener(models) else []
        except InputError:
            continue
    return names
