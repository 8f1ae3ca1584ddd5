"""The loss of every slope and intercept as a map, with paths on it."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from core.formatting import number
from core.lessons.linear_slope.lines import best_line, losses_of_lines
from core.lessons.linear_slope.settings import SlopeSettings
from core.training.history import Array
from ui.charts.parts import BY_INDEX, THIS_STEP, Curve, Json, dots, ghost_line, line, panel
from ui.charts.terrain import backdrop, map_axes, terrain_picture

Span = tuple[float, float]

MARGIN = 1
FURTHEST_DRAWN = 1e3
GRID_POINTS = 101


def map_panel(
    curves: Sequence[Curve[SlopeSettings]], epochs: Array, is_one_of_two: bool = False
) -> Json:
    current = curves[0]
    settings, positions = current.settings, current.history.positions
    _, best = best_line(settings.loss, settings.noise, bias=True)
    slopes, intercepts = _square_around(positions[0].tolist(), best)
    if is_one_of_two:  # its panel is taller than wide
        intercepts = intercepts[0] - MARGIN, intercepts[1] + MARGIN
    traces = []
    if current.ghost:
        traces.append(ghost_line(*_drawn(current.ghost.positions).T, meta=BY_INDEX))
    for curve in reversed(curves):
        style = {"dash": curve.dash, "meta": BY_INDEX}
        width = 4 if curve.settings.is_full_batch else 2
        m, b = _drawn(curve.history.positions).T
        traces.append(line(curve.label, m, b, curve.colour, width, **style))
    here = _drawn(positions[np.minimum(epochs, len(positions) - 1)])
    frames = {"x": here[:, :1], "y": here[:, 1:]}
    ring = {"symbol": "circle-open", "line": {"width": 3}}
    traces += [
        dots("Best line", best[:1], best[1:], "#00875f", 20, marker=ring),
        dots("Position", [], [], THIS_STEP, 12, meta={"frames": frames}, showlegend=False),
    ]
    layout = map_axes(("Slope m", "Intercept b"), slopes, intercepts)
    picture = _picture(settings.loss, settings.noise, slopes, intercepts)
    layout["images"] = [backdrop(picture, slopes, intercepts)]
    if is_one_of_two:
        corner = {"xref": "x domain", "yref": "y domain", "x": 0.02, "y": 0.98}
        layout["annotations"] = [corner | {"text": f"<b>{current.label}</b>", "showarrow": False}]
    start, end = (_describe(point) for point in positions[[0, -1]].tolist())
    alt = (
        "The loss of each slope and intercept, from a green valley to yellow heights. "
        f"{settings.batch_name}: the path leads from {start} to {end}. "
        f"The lowest point is at {_describe(best)}."
    )
    return panel(traces, alt, **layout)


def _describe(point: list[float]) -> str:
    return f"m = {number(point[0])}, b = {number(point[1])}"


def _drawn(positions: Array) -> Array:
    is_near = (np.abs(positions) < FURTHEST_DRAWN).all(axis=1, keepdims=True)
    return np.where(is_near, positions, np.nan).round(5)


def _square_around(start: list[float], best: list[float]) -> list[Span]:
    """It does not depend on the path, so the map stays still while the rate is dragged."""
    ends = list(zip(start, best, strict=True))
    half = math.ceil(max(abs(one - other) for one, other in ends) + 2 * MARGIN) / 2
    centres = [round(one + other) / 2 for one, other in ends]
    return [(centre - half, centre + half) for centre in centres]


@lru_cache(maxsize=64)
def _picture(loss: str, noise: float, slopes: Span, intercepts: Span) -> str:
    m, b = np.meshgrid(np.linspace(*slopes, GRID_POINTS), np.linspace(*intercepts, GRID_POINTS))
    return terrain_picture(losses_of_lines(loss, noise, m, b))
