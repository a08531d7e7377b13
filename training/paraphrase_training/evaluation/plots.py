"""The report's reliability plot, as SVG."""

import io

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from paraphrase_training.evaluation.assessment import Assessment

_LINE, _GUIDE = "#1f5fa8", "#6b7280"


def reliability_plot(assessment: Assessment) -> bytes:
    figure, axes = _unit_square("Reliability", "probability given", "share of paraphrases")
    bins = assessment.bins()
    middles = [(each.lowest + each.highest) / 2 for each in bins]
    heights = [each.n_pairs / len(assessment.pairs) for each in bins]
    axes.bar(middles, heights, width=0.09, color=_GUIDE, alpha=0.25, label="share of all pairs")
    axes.plot([0, 1], [0, 1], color=_GUIDE, linestyle="--", linewidth=1, label="perfect")
    axes.plot(
        [each.probability for each in bins], [each.share for each in bins], "o-", color=_LINE, label="found"
    )
    return _svg(figure, axes)


def _unit_square(title: str, across: str, up: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(4.6, 4.4), layout="constrained")
    axes = figure.add_subplot(title=title, xlabel=across, ylabel=up, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _svg(figure: Figure, axes: Axes) -> bytes:
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=3, frameon=False, fontsize="small")
    file = io.BytesIO()
    # Without a date and random ids, the same figures give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "paraphrase"}):
        figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()
