"""Opening the bundle on the device and with the parser that the settings ask for."""

import contextlib
import logging

from paraphrase.downloads import downloads_folder
from paraphrase.errors import InputError, SetupError
from paraphrase.graders import open_model
from paraphrase.graders.sentences import grade_pairs
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime, cuda_runtime, one_line
from paraphrase.settings import Settings
from paraphrase.syntax import open_parser
from paraphrase.text.reading import read_sentence

logger = logging.getLogger("paraphrase")
_TRIAL_PAIR = "The models are loading now", "They will be ready soon"


def load_models(settings: Settings) -> Models:
    bundle = Bundle(settings.models)
    if not bundle.manifest.models:
        raise SetupError(
            f"The model bundle in {bundle.folder} has no classifier: its training is unfinished."
        )
    if settings.parser != bundle.manifest.parser:
        logger.warning(
            "The bundle was trained with the %s parser; %s trees may lower its accuracy.",
            bundle.manifest.parser,
            settings.parser,
        )
    parser, downloads = open_parser(settings.parser), downloads_folder(settings.downloads)
    if settings.device != "cpu":
        try:
            models = Models(bundle, cuda_runtime(), parser, downloads=downloads)
            # cuDNN is loaded late, so only a real inference shows that CUDA works.
            _try_out(models)
            return models
        except Exception as error:  # ONNX Runtime's errors share no base class
            if settings.device == "cuda":
                raise SetupError(
                    f"PARAPHRASE_DEVICE is cuda, but CUDA does not work: {one_line(error)}. "
                    "It needs an NVIDIA GPU and the `cuda` extra; `auto` falls back to the CPU."
                ) from error
            logger.info("Using the CPU: %s.", one_line(error))
    return Models(bundle, Runtime(), parser, settings.threads, downloads=downloads)


def _try_out(models: Models) -> None:
    a, b = (read_sentence(text).sentence for text in _TRIAL_PAIR)
    grader = open_model(None, models).sentences
    # Stanza may have no English model.
    with contextlib.suppress(InputError):
        grade_pairs(Encodings(models, None, [], ()), [(a, b)], grader)
