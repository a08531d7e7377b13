"""Precision against recall, as an SVG picture that loads nothing and runs nothing."""

import html
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from paraphrase.measuring.cuts import Cut

_COLOURS = ("#1f5fa8", "#c2410c", "#15803d")
_GUIDE, _GRID = "#4b5563", "#dde1e7"
_LEFT, _TOP, _SIDE = 60, 36, 340
_LINE_HEIGHT = 18


class Curve(NamedTuple):
    name: str
    cuts: Sequence[Cut]
    marked: Cut | None


def draw_curves(curves: Sequence[Curve], wanted: float) -> bytes:
    """A dashed line shows the `wanted` precision. The axis begins under the lowest precision drawn."""
    drawn = [[cut for cut in curve.cuts if cut.accepted] for curve in curves]
    lowest = min([100 * wanted - 1, *(cut.precision for cuts in drawn for cut in cuts)])
    floor = max(0, int(lowest // 10) * 10)

    def place(recall: float, precision: float) -> tuple[float, float]:
        down = (100 - precision) / (100 - floor)
        return round(_LEFT + _SIDE * recall / 100, 1), round(_TOP + _SIDE * down, 1)

    level = place(0, 100 * wanted)[1]
    parts = [*_axes(floor), f'<path d="M{_LEFT} {level}h{_SIDE}" stroke="{_GUIDE}" stroke-dasharray="5 4"/>']
    bottom = _TOP + _SIDE + 44
    for curve, cuts, colour in zip(curves, drawn, cycle(_COLOURS)):
        points = " ".join("{},{}".format(*place(cut.recall, cut.precision)) for cut in cuts)
        style = f'fill="none" stroke="{colour}" stroke-width="2" stroke-linecap="round"'
        parts.append(f'<polyline points="{points}" {style}/>')
        if curve.marked:
            x, y = place(curve.marked.recall, curve.marked.precision)
            parts.append(f'<circle cx="{x}" cy="{y}" r="5" fill="{colour}"/>')
        bottom += _LINE_HEIGHT
        caption = html.escape(f"{curve.name}: {curve.marked}" if curve.marked else curve.name)
        parts.append(f'<text x="{_LEFT}" y="{bottom}" fill="{colour}">{caption}</text>')
    width, height = _LEFT + _SIDE + 50, bottom + _LINE_HEIGHT
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" fill="{_GUIDE}">'
        f'<title>Precision against recall</title><rect width="100%" height="100%" fill="#fff"/>'
        f"{''.join(parts)}</svg>\n"
    ).encode()


def _axes(floor: int) -> Iterator[str]:
    for step in range(6):
        x, y = _LEFT + _SIDE * step // 5, _TOP + _SIDE * step // 5
        yield f'<path d="M{x} {_TOP}v{_SIDE}M{_LEFT} {y}h{_SIDE}" stroke="{_GRID}"/>'
        yield f'<text x="{x}" y="{_TOP + _SIDE + 18}" text-anchor="middle">{20 * step}%</text>'
        yield f'<text x="{_LEFT - 8}" y="{y + 4}" text-anchor="end">{100 - (100 - floor) * step // 5}%</text>'
    middle, centred = _LEFT + _SIDE // 2, 'text-anchor="middle"'
    yield f'<text x="{middle}" y="22" {centred} font-size="15">Precision and recall</text>'
    yield f'<text x="{middle}" y="{_TOP + _SIDE + 38}" {centred}>recall</text>'
    yield f'<text transform="translate(14 {_TOP + _SIDE // 2}) rotate(-90)" {centred}>precision</text>'
