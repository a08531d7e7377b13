"""Opening the bundle on the device and with the parser that the settings ask for."""

import logging
from collections.abc import Callable
from functools import partial

from paraphrase.downloads import downloads_folder
from paraphrase.errors import SetupError
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.driver import find_gpu
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime, cuda_runtime, one_line
from paraphrase.settings import Settings
from paraphrase.syntax import open_parser
from paraphrase.text.reading import read_sentence

logger = logging.getLogger("paraphrase")
_TRIAL_TEXT = "The models are loading now"


class CudaError(SetupError):
    """Says why CUDA cannot be used, in whole sentences."""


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
    on_device = partial(Models, bundle, parser=parser, threads=settings.threads, downloads=downloads)
    if settings.device != "cpu":
        try:
            return _on_cuda(on_device)
        except CudaError as error:
            if settings.device == "cuda":
                raise SetupError(
                    f"PARAPHRASE_DEVICE is cuda, but {error} `auto` falls back to the CPU."
                ) from error
            logger.info("Using the CPU. %s", error)
    return on_device(Runtime())


def _on_cuda(on_device: Callable[[Runtime], Models]) -> Models:
    try:
        runtime = cuda_runtime()
    except SetupError as error:
        raise CudaError(f"CUDA does not work: {error}.") from error
    models = on_device(runtime)
    if "hybrid" not in models.names:
        logger.info("Using the CPU. This bundle has no encoder, and nothing else gains from a GPU.")
        return on_device(Runtime())
    try:
        # Libraries and kernels are loaded late, so only a real inference shows that CUDA works.
        models.context_encoder.encode([read_sentence(_TRIAL_TEXT).sentence])
    except Exception as error:  # ONNX Runtime's errors share no base class
        gpu = find_gpu()
        raise CudaError(
            f"CUDA does not work on {gpu}: {one_line(error).rstrip('.')}. {gpu.advice}."
        ) from error
    return models
