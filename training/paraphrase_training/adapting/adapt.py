"""The whole of `adapt`: read, divide, teach, measure, publish."""

import argparse
import shlex
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from paraphrase.cli.terminal import printable
from paraphrase.errors import InputError, SetupError
from paraphrase.inference.bundle import Bundle, checksum
from paraphrase.options import Options
from paraphrase_training.adapting.comparing import Comparison, Outcome, compare, outcome_of
from paraphrase_training.adapting.graphs import SCHEDULES, adapted_graphs, prepare_lesson
from paraphrase_training.adapting.parts import Parts, check_enough, divide, is_paraphrase
from paraphrase_training.adapting.record import assemble, record_adaptation
from paraphrase_training.adapting.replay import general_pairs
from paraphrase_training.disk_cache import DiskCache
from paraphrase_training.evaluation.labelled import LabelledTable, read_labelled
from paraphrase_training.evaluation.opening import open_models
from paraphrase_training.evaluation.thresholds import cut_at, cut_for_precision, precision_advice
from paraphrase_training.steps.export import check_replaceable, publish

# A table's share of paraphrases this far from the one calibrated to is worth a word.
_NOTABLE_SHARE_GAP = 0.1


def adapt(arguments: argparse.Namespace) -> None:
    output, work, seed = arguments.output, arguments.work, arguments.seed
    check_replaceable(output)
    if work.resolve().is_relative_to(output.resolve()):
        raise InputError("invalid_request", f"--work: {work} lies inside the bundle. Name another folder.")
    table = read_labelled(arguments.pairs, arguments, arguments.group)
    check_enough(table)
    with closing(open_models(arguments.models)) as models:
        base = models.bundle
        table = table.usable(models, Options())
        check_enough(table)
        parts = divide(table.pairs, seed)
        _say(*table.notes, _division(table, parts), f"Starting from {base.folder}.")
        if base.manifest.adaptations:
            _say(
                "It was adapted already: pairs that it learned from then will flatter both before and after."
            )
        general = general_pairs(table.pairs, seed)
        with closing(DiskCache(work)) as cache, tempfile.TemporaryDirectory(dir=work) as staging:
            before = outcome_of(models, cache, parts, general, "before")
            lesson = prepare_lesson(models, cache, parts, general.rehearsed, work, seed)
            folder = Path(staging)
            assemble(base, adapted_graphs(models, lesson, arguments.positive_share), folder)
            with closing(open_models(folder)) as adapted:
                after = outcome_of(adapted, cache, parts, general, "after")
            comparisons = [compare(model, before, after) for model in models.names]
            print("", *(each.table() for each in comparisons), sep="\n")
            _say(*(each.verdict() for each in comparisons))
            _say(*_threshold_advice(comparisons[-1], after, arguments.precision))
            _say(*_share_advice(table, arguments.positive_share))
            if comparisons[-1].losses and output.resolve() == base.folder.resolve():
                raise SetupError(f"The result is worse, so {output} was left as it was.")
            record_adaptation(folder, _record(arguments, base, table, parts, comparisons))
            publish(folder, output)
    _say(f"Wrote {output}. Serve it with PARAPHRASE_MODELS={shlex.quote(str(output))}")
    if comparisons[-1].losses:
        _say(f"It is worse than {base.folder}: keep to that one, or check the labels and add more pairs.")


def _division(table: LabelledTable, parts: Parts) -> str:
    sizes = [len(parts.training), len(parts.tuning), len(parts.held_out)]
    said = "Pairs: {:,} for training, {:,} for tuning and {:,} held out.".format(*sizes)
    if dropped := len(table.pairs) - sum(sizes):
        said += f" Left out {dropped:,} non-paraphrases that would have put a sentence in two parts."
    return said


def _threshold_advice(comparison: Comparison, after: Outcome, wanted: float) -> list[str]:
    tuning, held_out, _ = after.probabilities(comparison.model)
    cut = cut_for_precision(wanted, after.tuning.truth, tuning)
    advice = [f"{comparison.model}, on the tuning pairs: {precision_advice(wanted, cut)}"]
    if cut is not None:
        _, accepted, precision, recall = cut_at(cut.threshold, after.held_out.truth, held_out)
        figures = f" (precision {precision:.1f}%, recall {recall:.1f}%)" if accepted else ""
        advice.append(f"That threshold accepts {accepted:,} of the held-out pairs{figures}.")
    return advice


def _share_advice(table: LabelledTable, calibrated_to: float) -> list[str]:
    share = sum(map(is_paraphrase, table.pairs)) / len(table.pairs)
    if abs(share - calibrated_to) < _NOTABLE_SHARE_GAP:
        return []
    return [
        f"The probabilities expect {calibrated_to:.0%} paraphrases, and the table has {share:.0%}. For "
        f"probabilities true to the table, run again with --positive-share {share:.2g} (no new training)."
    ]


def _record(
    arguments: argparse.Namespace,
    base: Bundle,
    table: LabelledTable,
    parts: Parts,
    comparisons: Sequence[Comparison],
) -> dict[str, Any]:
    """Holds none of the user's texts, and no folder's name."""
    return {
        "from_bundle": base.fingerprint(),
        "table": table.path.name,
        "table_sha256": checksum(table.path) if table.path.is_file() else None,
        "pairs": {name: len(part) for name, part in vars(parts).items()},
        "seed": arguments.seed,
        "positive_share": arguments.positive_share,
        "schedules": {each.model: SCHEDULES[each.model].model_dump() for each in comparisons},
        "held_out": {
            each.model: {
                name: {"before": round(change.before, 1), "after": round(change.after, 1)}
                for name, change in each.changes.items()
            }
            for each in comparisons
        },
    }


def _say(*lines: str) -> None:
    for line in lines:
        print(printable(line), flush=True)
