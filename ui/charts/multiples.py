"""A race of many runs: one small chart for each, on shared axes, best first."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

from ui.charts.parts import Curve, Json, panel, plain

FEWEST_RUNS = 4  # fewer share one chart
TITLE_SHARE = 0.24  # of a cell's height
RATE_SHARE = 0.2
GAP = 0.02
LETTERS_ACROSS = 63  # of titles, in one row


def small_multiples(
    curves: Sequence[Curve[Any]],
    losses: Sequence[list[Json]],
    rates: Sequence[Json],
    axes: dict[str, Json],
    alt: str,
) -> Json:
    """`losses` and `rates` have each run's traces, and `axes` are those that they share.

    `rates` is empty if no run has a scheduler.
    """
    columns = 2 if len(curves) == 4 else 3 if len(curves) <= 9 else 4
    rows = math.ceil(len(curves) / columns)
    order = sorted(range(len(curves)), key=lambda run: curves[run].rank)
    traces: list[Json] = []
    layout: Json = {"annotations": [], "hovermode": "closest"}
    for cell, run in enumerate(order):
        row, column = divmod(cell, columns)
        left, right = column / columns + GAP / 2, (column + 1) / columns - GAP / 2
        bottom, top = 1 - (row + 1) / rows, 1 - (row + TITLE_SHARE) / rows
        x, y, rate_y = _name("x", cell), _name("y", cell), _name("y", len(curves) + cell)
        floor = bottom + RATE_SHARE / rows if rates else bottom
        is_lowest = cell + columns >= len(curves)
        layout[_axis(x)] = _shared(axes["xaxis"], [left, right], rate_y if rates else y, is_lowest)
        layout[_axis(y)] = _shared(axes["yaxis"], [floor, top], x, column == 0)
        in_cell = {"xaxis": x, "yaxis": y, "showlegend": False}  # its title names it
        traces += [trace | in_cell for trace in losses[run]]
        if rates:
            strip = _shared(axes["yaxis2"], [bottom, floor - 0.03 / rows], x, is_labelled=False)
            layout[_axis(rate_y)] = strip | {"showgrid": False, "zeroline": False}
            traces.append(rates[run] | {"xaxis": x, "yaxis": rate_y})
        layout["annotations"].append(_title(curves[run], left, top, LETTERS_ACROSS // columns))
    # Each title stands once, at the middle of its side.
    layout[_axis(_name("y", rows // 2 * columns))]["title"] = axes["yaxis"]["title"]
    layout[_axis(_name("x", len(curves) - 1))]["title"] = axes["xaxis"]["title"]
    return panel(traces, alt, **layout) | {"grow": 3, "isTall": True}


def _name(letter: str, position: int) -> str:
    return f"{letter}{position + 1}" if position else letter


def _axis(name: str) -> str:
    return f"{name[0]}axis{name[1:]}"


def _shared(axis: Json, domain: list[float], anchor: str, is_labelled: bool) -> Json:
    own = {"domain": domain, "anchor": anchor, "showticklabels": is_labelled, "title": {"text": ""}}
    few_ticks: Json = {"nticks": 3, "dtick": None, "tickangle": 0, "fixedrange": True}
    if axis.get("type") == "log":
        low, high = axis["range"]
        few_ticks["dtick"] = math.ceil((high - low) / 2.5) if high - low > 1 else None
    return axis | own | few_ticks


def _title(curve: Curve[Any], left: float, top: float, letters: int) -> Json:
    place = f"{curve.rank}. " if curve.rank else ""
    text = plain(textwrap.shorten(place + curve.label, letters, placeholder="…"))
    position = {"x": left, "y": top, "xanchor": "left", "yanchor": "bottom"}
    return position | {"text": text, "xref": "paper", "yref": "paper", "showarrow": False}
