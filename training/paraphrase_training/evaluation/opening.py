"""The bundle that a command was given."""

import os
from pathlib import Path

from paraphrase.inference.bundle import Bundle
from paraphrase.inference.models import Models
from paraphrase.loading import load_models
from paraphrase.settings import PREFIX, load_settings


def open_models(folder: Path | None) -> Models:
    """As the service would open it, but with the parser that it was trained with unless one is set."""
    folder = folder or load_settings().models
    parser = os.environ.get(f"{PREFIX}PARSER") or Bundle(folder).manifest.parser
    return load_models(load_settings(models=folder, parser=parser))
