"""An assessment as one HTML file that loads nothing and runs nothing."""

import base64
import html
from collections.abc import Sequence
from pathlib import Path

from paraphrase.cli.terminal import printable
from paraphrase.measuring.curve import draw_curves
from paraphrase.measuring.measurement import Measurement
from paraphrase.measuring.saving import save
from paraphrase_training.evaluation.assessment import Assessment, Section
from paraphrase_training.evaluation.plots import reliability_plot

_MISTAKES = 25
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2330; background: #fff; max-width: 62rem;
       margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.6rem; } h2 { font-size: 1.15rem; margin: 1.6rem 0 .4rem; }
h1, p, .text { overflow-wrap: anywhere; } p { margin: .3rem 0; }
.row { display: flex; flex-wrap: wrap; gap: 0 3rem; }
section { max-width: 100%; overflow-x: auto; } img { max-width: 100%; margin-top: 1.6rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .3rem .6rem; border-bottom: 1px solid #dde1e7; text-align: right; vertical-align: top; }
th:first-child, td:first-child, .mistakes th, .mistakes td { text-align: left; }
.mistakes { width: 100%; } .mistakes td:first-child { white-space: nowrap; }
.text { width: 38%; min-width: 10rem; unicode-bidi: plaintext; }
</style>"""


def write_report(
    path: Path,
    title: str,
    notes: Sequence[str],
    assessment: Assessment,
    measurement: Measurement,
    sections: Sequence[Section],
) -> None:
    plots = {"Share of paraphrases against the probability given": reliability_plot(assessment)}
    if assessment.has_both_classes:
        plots = {"Precision against recall": draw_curves([measurement.curve()], measurement.wanted), **plots}
    images = (
        f'<img alt="{name}" src="data:image/svg+xml;base64,{base64.b64encode(svg).decode()}">'
        for name, svg in plots.items()
    )
    mistakes = (
        Section(
            kind,
            ["place", "label", "probability", "first text", "second text"],
            [[each.place, each.label, f"{each.probability:.3f}", each.text_a, each.text_b] for each in found],
        )
        for kind, found in assessment.mistakes(_MISTAKES).items()
    )
    parts = [
        _HEAD,
        f"<title>{_text(title)}</title><h1>{_text(title)}</h1>",
        *(f"<p>{_text(note)}</p>" for note in notes),
        f'<div class="row">{"".join(images)}</div>',
        f'<div class="row">{"".join(map(_table, sections))}</div>',
        *(_table(section, has_texts=True) for section in mistakes),
        "</html>\n",
    ]
    save(path, "\n".join(parts).encode())


def _table(section: Section, *, has_texts: bool = False) -> str:
    """With `has_texts`, the last two columns hold the user's sentences."""
    tags = ["<td>"] * len(section.header)
    if has_texts:
        tags[-2:] = ['<td class="text">'] * 2
    header = "".join(f"<th>{_text(name)}</th>" for name in section.header)
    rows = (
        "".join(f"{tag}{_text(cell)}</td>" for tag, cell in zip(tags, row, strict=True))
        for row in section.rows
    )
    opening = '<table class="mistakes">' if has_texts else "<table>"
    body = "\n".join(f"<tr>{row}</tr>" for row in (header, *rows))
    return f"<section><h2>{_text(section.title)}</h2>{opening}\n{body}</table></section>"


def _text(text: str) -> str:
    return html.escape(printable(text))
