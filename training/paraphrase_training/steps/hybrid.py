"""The alignment head over the frozen encoder, joined with `wurae` and calibrated."""

import logging
from collections.abc import Sequence
from contextlib import closing

import torch

from paraphrase.inference.batching import pad
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.models import Models
from paraphrase_training.causes import Pointing, with_causes
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.examples import Example, make_examples
from paraphrase_training.exporting import load_weights, to_onnx
from paraphrase_training.fitting import DEVICE
from paraphrase_training.mixing import mix_pairs
from paraphrase_training.networks.alignment import AlignmentHead, Hybrid
from paraphrase_training.pair_training import (
    FREE_AXES,
    allowed_by,
    fit_pairs,
    log_by_source,
    predict,
    repeat_weights,
)
from paraphrase_training.recipe import Mix
from paraphrase_training.run import Run

logger = logging.getLogger(__name__)

# The head all but learns the rules that make these, so calibrating on them would make it too sure.
_MADE_BY_RULE = "generated", "unrelated", "translated"
_MADE_WEIGHT = 0.1
_JOINED_SHARE = 0.25


def train(run: Run) -> None:
    recipe = run.recipe.hybrid
    if recipe is None:
        raise CorpusError("The recipe has no [hybrid] section.")
    models = run.models()
    if recipe.pairs.languages and not models.coverage.is_installed:
        raise CorpusError("The recipe's hybrid.pairs.languages need `paraphrase download languages`.")
    pairs = mix_pairs(run, recipe.pairs)
    with closing(run.cache()) as cache:
        training, validation, left_out = (
            make_examples(models, cache, each, phrases=False, states=True)
            for each in (pairs.training, pairs.validation, pairs.left_out)
        )
    torch.manual_seed(run.recipe.seed)
    network = Hybrid(recipe.shape, len(recipe.encoder.layers), recipe.encoder.width).to(DEVICE)
    if recipe.start_from:
        load_weights(network, Bundle(recipe.start_from).path("sentence_hybrid.onnx"))
    one_head = recipe.model_dump(exclude={"shape": {"members"}})
    training = with_causes(training)
    for member, head in enumerate(network.heads):
        assert isinstance(head, AlignmentHead)
        pointing = Pointing(head, recipe.cause_weight)
        fit_pairs(
            pointing,
            head,
            training,
            validation,
            mix=recipe.pairs,
            schedule=recipe.schedule,
            checkpoint=run.scratch(
                f"head{member + 1}", one_head, run.recipe.generation, models.states_origin
            ),
            seed=run.recipe.seed + 1000 * member,
            with_side_loss=pointing,
        )
    logits = predict(network.logits, validation)
    network.head_calibration.fit(logits, allowed_by(validation), _weights(validation, recipe.pairs))
    # `wurae` is asked only about doubtful pairs, so the join is fitted on those.
    doubt = (network.head_calibration.cpu()(logits)[:, 2] - 0.5).abs()
    chosen = [validation[row].pair for row in doubt.argsort()[: max(2, round(len(doubt) * _JOINED_SHARE))]]
    with closing(run.cache()) as cache:
        doubtful = make_examples(models, cache, chosen, phrases=True, states=True)
    doubtful = with_wurae_grades(run.models(), doubtful)
    network.to(DEVICE).calibration.fit(
        predict(network.branches, doubtful), allowed_by(doubtful), _weights(doubtful, recipe.pairs)
    )
    if left_out:
        logger.info("The corpora left out of training:")
        log_by_source(left_out, predict(network.logits, left_out)[:, 0].sigmoid())
    run.add_to_bundle({"sentence_hybrid.onnx": export_graph(network, doubtful)})


def _weights(examples: Sequence[Example], mix: Mix) -> torch.Tensor:
    is_made = torch.tensor([each.pair.source.startswith(_MADE_BY_RULE) for each in examples])
    return repeat_weights(examples, mix) * torch.where(is_made, _MADE_WEIGHT, 1.0)


def with_wurae_grades(models: Models, examples: Sequence[Example]) -> list[Example]:
    graph = models.graph("sentence")
    return [
        Example(each.pair, each.inputs | {"wurae_grades": graph.run(pad([each.inputs]))[0][0]})
        for each in examples
    ]


def export_graph(network: Hybrid, examples: Sequence[Example]) -> bytes:
    return to_onnx(network, pad([each.inputs for each in examples[:2]]), FREE_AXES, ["grades", "head_grades"])
