"""Measure the models on your labelled pairs, and find the threshold that gives the precision you need."""

import argparse
import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paraphrase.cli.flags import add_option_flags, chosen_options
from paraphrase.cli.table_flags import add_table_flags, table_options
from paraphrase.cli.terminal import printable
from paraphrase.cli.wording import count
from paraphrase.errors import InputError
from paraphrase.measuring.labelled import Columns, LabelledPair, note_refusals, read_pairs
from paraphrase.measuring.saving import check_destination, save

if TYPE_CHECKING:
    from paraphrase.detector import Detector
    from paraphrase.measuring.measurement import Measurement

_PAIRS_AT_ONCE = 64
_SAMPLE_NOTE = "A promise holds for pairs drawn as these were, with as large a share of paraphrases."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("labels", metavar="LABELS", type=Path, help="a table of two texts and a label")
    parser.add_argument(
        "--precision",
        type=share,
        default=0.99,
        metavar="0..1",
        help="the share of accepted pairs that must be paraphrases (default: 0.99)",
    )
    parser.add_argument("--article", action="store_true", help="the texts are articles")
    parser.add_argument("--curve", metavar="OUT.svg", type=Path, help="also draw precision against recall")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    add_table_flags(parser, pair=True, label=True)
    add_option_flags(parser)
    parser.epilog = "Without --model, every installed model is measured."


def share(text: str) -> float:
    with contextlib.suppress(ValueError):
        value = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
        if 0 < value <= 1:
            return value
    raise argparse.ArgumentTypeError(f"{text!r} is not a share, such as 0.9 or 90%")


def run(arguments: argparse.Namespace) -> None:
    from paraphrase.measuring.curve import draw_curves
    from paraphrase.measuring.promises import CONFIDENCE

    if arguments.curve:
        check_destination(arguments.curve, (".svg",), arguments.labels, "--curve")
    measurements, notes = _measure(arguments)
    if arguments.curve:
        save(arguments.curve, draw_curves([each.curve() for each in measurements], arguments.precision))
    truth = measurements[0].truth
    if arguments.json:
        asked = {"wanted_precision": arguments.precision, "confidence": CONFIDENCE}
        sample = {"pairs": len(truth), "paraphrases": int(truth.sum()), "notes": notes}
        print(json.dumps(asked | sample | {"models": [each.as_json() for each in measurements]}, indent=2))
        return
    print(*map(printable, notes), sep="\n")
    print(f"{count(len(truth), 'pair')}, {truth.mean():.1%} of them paraphrases. {_SAMPLE_NOTE}")
    for each in measurements:
        print("", *each.lines(), sep="\n")
    if arguments.curve:
        print("\n" + printable(f"Wrote {arguments.curve}"))


def _measure(arguments: argparse.Namespace) -> tuple[list["Measurement"], list[str]]:
    """The default model comes first."""
    import numpy as np
    from tqdm import tqdm

    from paraphrase.detector import Detector
    from paraphrase.measuring.measurement import Measurement, truth_of
    from paraphrase.options import Options

    options = chosen_options(arguments) | {"explain": False}
    threshold, min_grade = (
        options.get(name, getattr(Options(), name)) for name in ("threshold", "min_grade")
    )
    pairs, notes = _read(arguments)
    truth = truth_of([pair.label for pair in pairs], min_grade)
    _require_both_kinds(arguments.labels, truth.tolist())
    with Detector() as detector:
        info = detector.info()
        models = [arguments.model] if arguments.model else [info["default_model"], *info["models"]]
        results = {}
        for model in dict.fromkeys(models):
            judged = _judge(detector, pairs, arguments.article, options | {"model": model})
            results[model] = list(tqdm(judged, model, len(pairs), leave=False, delay=1, disable=None))
    errors = {
        pair.place: each
        for column in results.values()
        for pair, each in zip(pairs, column, strict=True)
        if isinstance(each, InputError)
    }
    notes += note_refusals(arguments.labels, errors, len(pairs), sentence_too_long="The flag is --article.")
    rows = [row for row, pair in enumerate(pairs) if pair.place not in errors]
    _require_both_kinds(arguments.labels, truth[rows].tolist())
    return [
        Measurement(
            model, truth[rows], np.array([column[row] for row in rows]), threshold, arguments.precision
        )
        for model, column in results.items()
    ], notes


def _read(arguments: argparse.Namespace) -> tuple[list[LabelledPair], list[str]]:
    from paraphrase.measuring.cuts import first_copies

    columns = Columns(arguments.text_a, arguments.text_b, arguments.label)
    pairs, reading = read_pairs(arguments.labels, table_options(arguments), columns)
    distinct = [pairs[row] for row in first_copies(pair[:3] for pair in pairs)]
    repeats = len(pairs) - len(distinct)
    return distinct, [reading, *[f"Left out {count(repeats, 'repeat')} of an earlier row."] * (repeats > 0)]


def _require_both_kinds(path: Path, truth: list[bool]) -> None:
    if len(set(truth)) == 1:
        kind = "only paraphrases" if truth[0] else "no paraphrase"
        raise InputError(
            "invalid_request", f"{path} has {kind}. Measuring precision takes both kinds of pair."
        )


def _judge(
    detector: "Detector", pairs: list[LabelledPair], are_articles: bool, options: dict[str, Any]
) -> Iterator[float | InputError]:
    # A bad option must stop the command, and not be taken for a bad row.
    detector.compare_many([], **options)
    if are_articles:
        for pair in pairs:
            try:
                yield detector.compare_articles(pair.text_a, pair.text_b, **options).probability
            except InputError as error:
                yield error
        return
    for first in range(0, len(pairs), _PAIRS_AT_ONCE):
        texts = [pair[:2] for pair in pairs[first : first + _PAIRS_AT_ONCE]]
        for each in detector.compare_many(texts, return_errors=True, **options):
            yield each if isinstance(each, InputError) else each.probability
