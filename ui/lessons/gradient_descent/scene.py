"""The landscape with the path on it, beside the height by step."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from core.formatting import number
from core.lessons.gradient_descent.landscapes import Landscape, describe_point
from core.lessons.gradient_descent.settings import DescentSettings
from core.training.history import Array
from ui.charts.arithmetic import update_sum
from ui.charts.parts import (
    BY_INDEX,
    DATA,
    THIS_STEP,
    Curve,
    Json,
    axis,
    dots,
    ghost_line,
    line,
    padded,
    panel,
    player,
)
from ui.charts.progress import loss_panel
from ui.lessons.gradient_descent.arrows import arrows_on_curve
from ui.lessons.gradient_descent.equations import EQUATIONS, equation_table
from ui.lessons.gradient_descent.surface import contour_panel, surface_panel
from ui.stage.view import Showing

Descents = Sequence[Curve[DescentSettings]]

WIDEST_VIEW = 6  # times the landscape's own range


def descent_chart(showing: Showing[DescentSettings]) -> Json:
    curves, current, experiment = showing.curves, showing.current, showing.experiment
    landscape = current.settings.landscape
    steps = np.arange(max(curve.history.epochs.rows for curve in curves))
    if not showing.replay:
        steps = steps[-1:]
    # A kept run on another function has a loss curve, but no place on this landscape.
    here = [curve for curve in curves if curve.settings.landscape.formula == landscape.formula]
    if not landscape.is_surface:
        ground = _curve_panel(here, steps)
    elif experiment.surface:
        ground = surface_panel(here, steps, showing.is_preview)
    else:
        ground = contour_panel(here, steps, showing.is_preview)
    if not (experiment.task or "start" in experiment.hide):
        _free_the_start(ground, current)
    if len(curves) == 1:
        for trace in ground["data"]:
            if trace.get("name") == current.label:
                trace["name"] = "Path"
    panels = [ground]
    if not showing.concealed:
        panels.append(loss_panel(curves, experiment.log, "Path", landscape.signature))
    return {
        "panels": panels,
        "player": player(current, steps, [_caption(current, step) for step in steps.tolist()]),
        "rule": "x ← x − rate × gradient" if current.settings.optimizer == "sgd" else "",
        "equations": equation_table(current, steps),
    }


def _free_the_start(ground: Json, curve: Curve[DescentSettings]) -> None:
    settings = curve.settings
    ranges, point = settings.landscape.ranges, settings.start_point
    axes = zip("xy", ("start", "start_y"), ranges, strict=False)
    ground["sets"] = {axis: {"name": name, "range": span} for axis, name, span in axes}
    if "xaxis" in ground["layout"]:
        height = point[1] if len(point) > 1 else settings.landscape.heights(*point).item()
        ground["handle"] = {"x": point[0], "y": height, "label": f"Start: {describe_point(point)}"}
        ground["layout"]["xaxis"]["title"]["text"] += " (drag the ring to start elsewhere)"


def _caption(curve: Curve[DescentSettings], step: int) -> str:
    epochs, updates, landscape = (
        curve.history.epochs,
        curve.history.updates,
        curve.settings.landscape,
    )
    if not epochs:
        return ""
    step = min(step, curve.history.epochs_done)
    if step == 0:
        start = describe_point(curve.settings.start_point)
        gap = "\n" if landscape.is_surface else " "  # as many lines as the steps have
        return f"Start: {start},{gap}{landscape.signature} = {number(epochs['loss'][0])}"
    if curve.settings.optimizer in EQUATIONS:  # which show the sums
        reached = describe_point(curve.history.positions[step].tolist())
        return f"Step {step}: {reached}, {landscape.signature} = {number(epochs['loss'][step])}"
    sums = []
    for name in "xy"[: len(landscape.ranges)]:
        before, after = epochs[name][step - 1 : step + 1].tolist()
        lr, slope = updates["lr"][step - 1], updates[f"slope_{name}"][step - 1]
        sums.append(f"{name} ← {update_sum(curve.settings, before, lr, slope, after)}")
    return f"Step {step}: " + "\nand ".join(sums)


def _curve_panel(curves: Descents, steps: Array) -> Json:
    current = curves[0]
    landscape = current.settings.landscape
    low, high = _view(curves)
    grid, heights = _profile(landscape, low, high)
    floor, ceiling = padded(_without_poles(heights), 0.1)
    traces = [line("f(x)", grid, heights, DATA, 4, showlegend=len(curves) == 1)]
    if current.ghost:
        x, y = _visible(current.ghost.epochs["x"], current.ghost.epochs["loss"], high - low)
        traces.append(ghost_line(x, y, meta=BY_INDEX))
    for curve in reversed(curves):
        x, y = _visible(curve.history.epochs["x"], curve.history.epochs["loss"], high - low)
        style = {"mode": "lines+markers", "marker": {"size": 8}, "dash": curve.dash}
        traces.append(line(curve.label, x, y, curve.colour, 2, meta=BY_INDEX, **style))
    if current.history.epochs_done:
        traces += _this_step(current, steps, high - low)
        traces += arrows_on_curve(current, steps, (low, high), [floor, ceiling])
    path = current.history.epochs["x"]
    alt = f"The function from x = {number(low)} to {number(high)}."
    if len(path):
        alt += f" The path leads from x = {number(path[0])} to x = {number(path[-1])}."
    margin = 0.03 * (high - low)
    return panel(
        traces,
        alt,
        xaxis=axis("x", [low - margin, high + margin]),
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
        line(
            "Tangent", [], [], THIS_STEP, 2, dash="dot", meta={"frames": tangents}, hoverinfo="skip"
        ),
        dots("Position", [], [], THIS_STEP, 16, meta={"frames": points}),
    ]


def _view(curves: Descents) -> tuple[float, float]:
    """The landscape's range, widened to hold a path that strays a little or settles far off."""
    low, high = curves[0].settings.landscape.ranges[0]
    visited = np.concatenate([[low, high], *(curve.history.epochs["x"] for curve in curves)])
    history = curves[0].history
    has_settled = (
        not history.failure
        and history.facts.get("has_floor")
        and history.last("loss") < history.epochs["loss"][0]
    )
    if has_settled:
        visited = np.concatenate([[low, high], history.epochs["x"], history.facts["best_position"]])
    elif np.abs(visited - (low + high) / 2).max() > WIDEST_VIEW * (high - low) / 2:
        return low, high
    # A little of the far wall, so that a valley beyond the range looks like one.
    first, last, wall = float(visited.min()), float(visited.max()), 0.1 * float(np.ptp(visited))
    return first - wall if first < low else low, last + wall if last > high else high


def _visible(x: Array, y: Array, width: float) -> tuple[Array, Array]:
    """Browsers cannot draw a line to a point that is astronomically far off the chart."""
    far = np.abs(x - x[:1]) > 100 * width
    return np.where(far, np.nan, x), np.where(far, np.nan, y)


@lru_cache(maxsize=64)
def _profile(landscape: Landscape, low: float, high: float) -> tuple[Array, Array]:
    grid = np.linspace(low, high, 401).round(10)
    return grid, landscape.heights(grid)


def _without_poles(heights: Array) -> Array:
    """Beside a pole of 1/x or tan(x), a few huge heights would flatten all the rest."""
    finite = heights[np.isfinite(heights)]
    if not len(finite):
        return finite
    low, high = np.percentile(finite, [3, 97])
    return finite.clip(low - (high - low), high + (high - low))
