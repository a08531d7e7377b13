"""Say whether CUDA is used and why, compare its verdicts with the CPU's, and time both."""

import argparse
import statistics
import time
from typing import TYPE_CHECKING, NamedTuple

from paraphrase.cli.terminal import printable
from paraphrase.errors import SetupError

if TYPE_CHECKING:
    from paraphrase.results import Verdict

# Each pair is asked once, since a repeated one is remembered.
_PEOPLE = "Anna", "The new tenant", "My brother", "Our driver", "The nurse on duty", "One of the guests"
_PATTERNS = (
    ("{} paid the bill.", "{} settled the invoice."),
    ("{} has the keys.", "{} does not have the keys."),
    ("{} left before the storm began.", "{} left after the storm began."),
    ("{} missed the last train home on Friday.", "{} missed a train."),
    ("{} wants the parcel sent to another address.", "{} would like the package delivered elsewhere."),
    ("{} thanked the doctor.", "{} booked a table for six."),
    ("{} could not sleep because of the noise.", "{} was kept awake by the noise."),
    (
        "{} spent the night in the school on the hill after the river flooded the lower town.",
        "{} slept in a school, since part of the town was under water.",
    ),
)
_PAIRS = [(a.format(person), b.format(person)) for person in _PEOPLE for a, b in _PATTERNS]
_WARMING, _ALONE = 4, 12
# The CPU's 8 bits move a doubtful probability by a tenth or two. A broken kernel moves most by more.
_MOST_MEAN_GAP = 0.05


class _Trial(NamedTuple):
    verdicts: "list[Verdict]"
    lone_seconds: float
    pairs_a_second: float


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(arguments: argparse.Namespace) -> None:
    from paraphrase.inference.driver import find_gpu
    from paraphrase.inference.runtime import describe_build
    from paraphrase.loading import CudaError
    from paraphrase.resources import available_cpus
    from paraphrase.settings import load_settings

    wanted = load_settings().device
    print(f"Runtime: {describe_build()}")
    print(f"Cores: {available_cpus()}")
    try:
        print(f"GPU: {printable(str(find_gpu()))}")
    except SetupError as error:
        print(f"GPU: {error}")
    trials = {"cpu": _try_device("cpu")}
    try:
        trials["cuda"] = _try_device("cuda")
    except SetupError as error:
        if wanted == "cuda" or not isinstance(error.__cause__, CudaError):
            raise
        print(f"The CPU is used. {printable(str(error.__cause__))}")
    else:
        print("CUDA works, but PARAPHRASE_DEVICE is cpu." if wanted == "cpu" else "CUDA is used.")

    print(f"\n{'model':8}{'device':8}{'ms for one pair':>16}{'pairs/s in a batch':>20}")
    for model in trials["cpu"]:
        for device, by_model in trials.items():
            _, lone_seconds, pairs_a_second = by_model[model]
            print(f"{model:8}{device:8}{1000 * lone_seconds:16.1f}{pairs_a_second:20.0f}")
    if "cuda" in trials:
        print()
        gaps = {
            model: _compare(model, trials["cpu"][model], trials["cuda"][model]) for model in trials["cpu"]
        }
        if wrong := [model for model, gap in gaps.items() if not gap <= _MOST_MEAN_GAP]:
            raise SetupError(f"On CUDA, {wrong[0]} strays from the CPU's answers. Set PARAPHRASE_DEVICE=cpu.")


def _try_device(device: str) -> dict[str, _Trial]:
    from paraphrase import Detector

    trials = {}
    with Detector(device=device, redis_url=None, cache_bytes=0) as detector:
        for model in detector.info()["models"]:
            verdicts, seconds = detector.compare_many(_PAIRS[:_WARMING], model=model), []
            for pair in _PAIRS[_WARMING : _WARMING + _ALONE]:
                started = time.perf_counter()
                verdicts.append(detector.compare(*pair, model=model))
                seconds.append(time.perf_counter() - started)
            rest, started = _PAIRS[len(verdicts) :], time.perf_counter()
            verdicts += detector.compare_many(rest, model=model)
            rate = len(rest) / (time.perf_counter() - started)
            trials[model] = _Trial(verdicts, statistics.median(seconds), rate)
    return trials


def _compare(model: str, cpu: _Trial, cuda: _Trial) -> float:
    """Prints how far they agree, and returns the mean gap between their probabilities."""
    both = list(zip(cpu.verdicts, cuda.verdicts, strict=True))
    n_same = sum(ours.is_paraphrase == theirs.is_paraphrase for ours, theirs in both)
    gaps = [abs(ours.probability - theirs.probability) for ours, theirs in both]
    print(
        f"{model}: {n_same} of {len(both)} verdicts are the same; probabilities differ by "
        f"{statistics.fmean(gaps):.3f} on average, and {max(gaps):.3f} at most."
    )
    return statistics.fmean(gaps)
