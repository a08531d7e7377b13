"""`paraphrase-train evaluate PAIRS`: a bundle against a user's labels."""

import argparse
from contextlib import closing

from paraphrase.cache import MemoryCache
from paraphrase.cli.terminal import printable
from paraphrase.errors import InputError
from paraphrase.measuring.saving import check_destination
from paraphrase.options import Options
from paraphrase_training.disk_cache import DiskCache
from paraphrase_training.evaluation.assessment import assess
from paraphrase_training.evaluation.labelled import read_labelled
from paraphrase_training.evaluation.markdown import table
from paraphrase_training.evaluation.opening import open_models
from paraphrase_training.evaluation.report import write_report

_MISTAKES = 5
_CACHE_BYTES = 256 * 2**20


def evaluate_table(arguments: argparse.Namespace) -> None:
    if arguments.report:
        check_destination(arguments.report, (".html", ".htm"), arguments.pairs, "--report")
    labelled = read_labelled(arguments.pairs, arguments)
    options = Options(model=arguments.model, min_grade=arguments.min_grade, threshold=arguments.threshold)
    cache = DiskCache(arguments.work) if arguments.work else MemoryCache(_CACHE_BYTES)
    with closing(cache), closing(open_models(arguments.models)) as models:
        if options.model not in (None, *models.names):
            raise InputError("invalid_request", f"--model: this bundle has no {options.model}.")
        model = options.model or models.names[-1]
        labelled = labelled.usable(models, options)
        assessment = assess(models, cache, labelled.pairs, model, options)
    truth = assessment.truth
    notes = [
        f"{len(truth):,} pairs, {truth.mean():.1%} of them paraphrases. Model {model} of "
        f"{models.bundle.folder}, threshold {options.threshold:g}, least grade {options.min_grade}.",
        *labelled.notes,
    ]
    measurement = assessment.measurement(model, arguments.precision)
    if assessment.has_both_classes:
        notes.append(str(measurement.promise))
    else:
        notes.append("The labels have one class only, so there is no precision, F1 or AUC.")
    sections = [assessment.figures(), assessment.confusion(), assessment.calibration()]
    if arguments.report:
        write_report(
            arguments.report, f"Evaluation of {labelled.path.name}", notes, assessment, measurement, sections
        )
    print(*map(printable, notes), "", *(table(*section) for section in sections), sep="\n")
    for title, mistakes in assessment.mistakes(_MISTAKES).items():
        print(f"## {title}\n")
        for each in mistakes:
            print(f"{each.place}: labelled {each.label}, probability {each.probability:.3f}")
            print(f"  {printable(each.text_a)}\n  {printable(each.text_b)}\n")
    if arguments.report:
        print(printable(f"Wrote {arguments.report}"))
