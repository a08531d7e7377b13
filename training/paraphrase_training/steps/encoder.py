"""The frozen encoder of `hybrid`: quantised, with each kept layer reduced by PCA. Nothing is trained."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

import numpy as np
import torch
from torch import nn

from paraphrase.inference.batching import by_token_budget
from paraphrase.inference.context_encoder import FLOAT_GRAPH, INTEGER_GRAPH, WEIGHTS_FILE, encoder_inputs
from paraphrase_training.base_model import BaseModel, principal_axes
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.encoder_builders import Ranges
from paraphrase_training.encoder_graphs import encoder_files
from paraphrase_training.fitting import to_tensors
from paraphrase_training.networks.minilm import MiniLM
from paraphrase_training.run import Run, shipped_files
from paraphrase_training.sentences import news_texts, read_all

ENCODER_FILES = WEIGHTS_FILE, f"{INTEGER_GRAPH}.onnx", f"{FLOAT_GRAPH}.onnx"
_SAMPLE_SENTENCES = 900
_SAMPLE_WORDS = 20


@torch.no_grad()
def train(run: Run) -> None:
    tokenizer = run.models().tokenizer
    if run.recipe.hybrid is None or tokenizer is None:
        raise CorpusError(
            "The encoder needs a [hybrid] section in the recipe, and the vectors step run with it."
        )
    if run.recipe.shipped_encoder:
        run.add_to_bundle(shipped_files(*ENCODER_FILES))
        return
    recipe = run.recipe.hybrid.encoder
    base = BaseModel(run.recipe.base_model)
    rows = base.rows_of(tokenizer)
    sentences = read_all(news_texts(run)[: 5 * _SAMPLE_SENTENCES], "reading")
    sentences = [each for each in sentences if len(each.words) <= _SAMPLE_WORDS][:_SAMPLE_SENTENCES]
    examples = [encoder_inputs(sentence, tokenizer) for sentence in sentences]
    words: dict[int, list[np.ndarray]] = {layer: [] for layer in recipe.layers}
    with watching_ranges(base.network) as ranges:
        for indexes in by_token_budget([len(example["ids"]) for example in examples], 1024):
            batch = to_tensors([examples[index] for index in indexes])
            states = base.network(rows[batch["ids"]], batch["mask"].bool())
            for layer, found in words.items():
                found.append((batch["pooling"] @ states[layer])[batch["pooling"].sum(2) > 0].cpu().numpy())
    reductions = {
        layer: principal_axes(np.concatenate(found), recipe.width) for layer, found in words.items()
    }
    run.add_to_bundle(encoder_files(base.network, rows, reductions, ranges))


@contextmanager
def watching_ranges(network: MiniLM) -> Iterator[Ranges]:
    """Of the two inputs in each layer whose pieces are alike in size. The others' differ tenfold."""
    ranges: dict[str, tuple[float, float]] = {}

    def widen(name: str, _: nn.Module, inputs: tuple[torch.Tensor, ...]) -> None:
        least, most = ranges.get(name, (0, 0))
        ranges[name] = min(least, float(inputs[0].min())), max(most, float(inputs[0].max()))

    with ExitStack() as hooks:
        for name, module in network.named_modules():
            if name.endswith(("query_key_value", "attended")):
                hooks.enter_context(module.register_forward_pre_hook(partial(widen, name)))
        yield ranges
