"""The landscape with the path on it, beside the height by step."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch

from core.history import Array
from core.landscapes import Landscape
from core.lessons.descent import DescentSettings
from core.wording import number
from ui.figures.arithmetic import update_sum
from ui.figures.parts import DATA, THIS_STEP, Curve, Json, axis, dots, line, padded, panel, player
from ui.figures.progress import loss_panel

Descents = Sequence[Curve[DescentSettings]]

WIDEST_VIEW = 6  # times the landscape's own range


def descent_scene(curves: Descents, log: bool) -> Json:
    steps = np.arange(max(curve.history.epochs.rows for curve in curves))
    captions = [_caption(curves[0], step) for step in steps.tolist()]
    return {
        "panels": [_curve_panel(curves, steps), loss_panel(curves, log, "Path", "f(x)")],
        "player": player(steps, captions, "step"),
    }


def _caption(curve: Curve[DescentSettings], step: int) -> str:
    epochs, updates = curve.history.epochs, curve.history.updates
    if step >= epochs.rows:
        return f"Step {step}: {curve.label} has ended"
    x = epochs["x"]
    if step == 0:
        return f"Start: x = {number(x[0])}, f(x) = {number(epochs['loss'][0])}"
    lr, slope = updates["lr"][step - 1], updates["slope_x"][step - 1]
    return f"Step {step}: x ← {update_sum(curve.settings, x[step - 1], lr, slope, x[step])}"


def _curve_panel(curves: Descents, steps: Array) -> Json:
    current = curves[0]
    landscape = current.settings.landscape
    low, high = _view(curves)
    grid, heights = _profile(landscape, low, high)
    floor, ceiling = padded(heights, 0.1)
    traces = [line("f(x)", grid, heights, DATA, 4)]
    for curve in reversed(curves):
        x, y = _visible(curve.history.epochs["x"], curve.history.epochs["loss"], high - low)
        style = {"mode": "lines+markers", "marker": {"size": 8}, "dash": curve.dash}
        name = "Path" if len(curves) == 1 else curve.label
        traces.append(line(name, x, y, curve.colour, 2, meta={"times": steps[: len(x)]}, **style))
    if current.history.updates:
        traces += _this_step(current, steps, high - low)
    path = current.history.epochs["x"]
    alt = f"The function from x = {number(low)} to {number(high)}."
    if len(path):
        alt += f" The path leads from x = {number(path[0])} to x = {number(path[-1])}."
    margin = 0.03 * (high - low)
    return panel(
        traces,
        alt,
        clickable=True,
        xaxis=axis("x (click the curve to start there)", [low - margin, high + margin]),
        yaxis=axis("f(x)", [floor, ceiling]),
    )


def _this_step(curve: Curve[DescentSettings], steps: Array, width: float) -> list[Json]:
    """The tangent where the step began, and the point where it landed."""
    epochs = curve.history.epochs
    x, y = _visible(epochs["x"], epochs["loss"], width)
    landed = np.minimum(steps, len(x) - 1)
    began = np.maximum(landed - 1, 0)
    reach = np.array([-0.13, 0.13]) * width
    slopes = np.where(np.isnan(x[began]), np.nan, curve.history.updates["slope_x"][began])
    tangents = {"x": x[began, None] + reach, "y": y[began, None] + slopes[:, None] * reach}
    points = {"x": x[landed, None], "y": y[landed, None]}
    return [
        line("Tangent", [], [], THIS_STEP, meta={"frames": tangents}, hoverinfo="skip"),
        dots("Position", [], [], THIS_STEP, 16, meta={"frames": points}),
    ]


def _view(curves: Descents) -> tuple[float, float]:
    """The landscape's range, widened to hold a path that strays only a little."""
    low, high = curves[0].settings.landscape.ranges[0]
    visited = np.concatenate([[low, high], *(curve.history.epochs["x"] for curve in curves)])
    if np.abs(visited - (low + high) / 2).max() <= WIDEST_VIEW * (high - low) / 2:
        return float(visited.min()), float(visited.max())
    return low, high


def _visible(x: Array, y: Array, width: float) -> tuple[Array, Array]:
    """Browsers cannot draw a line to a point that is astronomically far off the chart."""
    far = np.abs(x - x[:1]) > 100 * width
    return np.where(far, np.nan, x), np.where(far, np.nan, y)


@lru_cache(maxsize=64)
def _profile(landscape: Landscape, low: float, high: float) -> tuple[Array, Array]:
    grid = np.linspace(low, high, 501).round(10)
    return grid, landscape.height(torch.from_numpy(grid)).numpy()
