"""The ten points with the model's line, the loss by epoch, and with a bias the map of the loss."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.formatting import number
from core.lessons.linear_slope.lines import points
from core.lessons.linear_slope.model import POINTS, TRUE_SLOPE
from core.lessons.linear_slope.settings import SlopeSettings
from core.training.history import Array
from ui.charts.parts import (
    DATA,
    THIS_STEP,
    Curve,
    Json,
    axis,
    dots,
    ghost_line,
    line,
    panel,
    player,
    thin,
)
from ui.charts.progress import loss_panel
from ui.lessons.linear_slope.captions import captions
from ui.lessons.linear_slope.loss_map import map_panel
from ui.stage.view import Showing

Runs = Sequence[Curve[SlopeSettings]]

ENDS = np.array([0, POINTS - 1])
FURTHEST_DRAWN = 1e4
OTHER_BATCH = "#9a4fd0"


def slope_chart(showing: Showing[SlopeSettings]) -> Json:
    curves, log = showing.curves, showing.experiment.log
    is_alone, pair = len(curves) == 1, batch_pair(curves)
    curves = pair or curves
    current = curves[0]
    longest = max(curves, key=lambda curve: curve.history.epochs.rows)
    epochs = thin(longest.history.epochs["loss"])
    if not showing.replay:
        epochs = epochs[-1:]
    fit = _fit_panel(curves, epochs, shows_batch=is_alone)
    # The companion's smooth curve is drawn over a jagged one, and not under it.
    loss = _loss_panel(sorted(pair, key=lambda c: -c.settings.batch_size) or curves, log)
    if pair:
        _look_past_the_first_fall(loss["layout"]["yaxis"], pair)
    if showing.concealed:  # the loss has nothing to show yet
        panels = [fit]
    elif current.settings.bias:
        halves = [fit | {"isHalf": True}, loss | {"isHalf": True}]
        panels = [*_maps(curves, epochs, side_by_side=bool(pair)), *halves]
    else:
        # Several runs differ in their losses far more than in their lines.
        panels = [fit, loss if is_alone else {"grow": 2} | loss]
    return {"panels": panels, "player": player(current, epochs, captions(current, epochs.tolist()))}


def batch_pair(curves: Runs) -> list[Curve[SlopeSettings]]:
    """The run and its companion with the other batch size, unless other runs are being compared."""
    current, other = curves[0], curves[0].settings.companion
    if len(curves) > 1 or not (other and current.companion):
        return []
    companion = Curve(other, current.companion, other.batch_name, OTHER_BATCH)
    return [replace(current, label=current.settings.batch_name), companion]


def _maps(curves: Runs, epochs: Array, side_by_side: bool) -> list[Json]:
    if side_by_side:
        by_size = sorted(curves, key=lambda curve: curve.settings.batch_size)
        return [map_panel([curve], epochs, is_one_of_two=True) for curve in by_size]
    if len(curves) == 1:
        return [map_panel([replace(curves[0], label="Model")], epochs)]
    # A kept run with another loss or other points has no place on this map.
    identity = curves[0].settings.loss_identity
    here = [c for c in curves if c.settings.bias and c.settings.loss_identity == identity]
    return [map_panel(here, epochs)]


def _loss_panel(curves: Runs, log: bool) -> Json:
    settings = curves[0].settings
    sampled = "On the sampled point" if settings.batch_size == 1 else "On the sampled points"
    batches = None if settings.is_full_batch else sampled
    return loss_panel(curves, log, "Loss on all ten points", "Loss", batches)


def _look_past_the_first_fall(yaxis: Json, pair: Runs) -> None:
    """On an axis that held the starting loss, the jitter would be too small to see."""
    if yaxis.get("type") != "log":
        usual = max(float(np.median(curve.history.epochs["loss"])) for curve in pair)
        top = min(yaxis["range"][1], 5 * usual)
        yaxis["range"] = [-0.05 * top, top]


def _fit_panel(curves: Runs, epochs: Array, shows_batch: bool) -> Json:
    current = curves[0]
    settings, (x, y) = current.settings, points(current.settings.noise)
    traces = [dots("Data", x, y, DATA, 9 if settings.bias else 13)]
    if current.ghost:
        frames = {"y": _heights(current.ghost.positions, epochs, ENDS)}
        traces.append(ghost_line(ENDS, [], meta={"frames": frames}))
    for curve in reversed(curves):
        frames = {"y": _heights(curve.history.positions, epochs, ENDS)}
        name = "Model" if len(curves) == 1 else curve.label
        traces.append(
            line(name, ENDS, [], curve.colour, 4, dash=curve.dash, meta={"frames": frames})
        )
    if shows_batch and current.history.epochs_done:
        traces += _sampled_points(current, epochs)
    positions = current.history.positions
    reach = _heights(positions, np.arange(len(positions)), ENDS)
    reach = reach.clip(-8, 25) if settings.bias else reach.clip(-40, 60)  # then its panel is small
    start, end = (_describe(*point) for point in positions[[0, -1]].tolist())
    return panel(
        traces,
        f"Ten points {'scattered around' if settings.noise else 'on'} y = {TRUE_SLOPE}x. "
        f"The model's line starts with {start}, and ends with {end}.",
        xaxis=axis("x", [-0.4, POINTS - 0.6]),
        yaxis=axis("y", [min(reach.min(), y.min()) - 2, max(reach.max(), y.max()) + 2]),
    )


def _describe(slope: float, intercept: float | None = None) -> str:
    words = f"slope {number(slope)}"
    return words if intercept is None else f"{words} and intercept {number(intercept)}"


def _sampled_points(curve: Curve[SlopeSettings], epochs: Array) -> list[Json]:
    """The errors that an update learned from belong to the line as it was before that update."""
    settings, history = curve.settings, curve.history
    before = np.clip(epochs - 1, 0, history.updates.rows - 1)
    batch = history.updates["batch"][before]  # [frame, point]
    x, y = np.where(epochs[:, None] > 0, batch, np.nan), points(settings.noise)[1][batch].round(4)
    predicted, gap = _heights(history.positions, before, batch), np.full(x.shape, np.nan)
    errors = {
        "x": np.dstack([x, x, gap]).reshape(len(x), -1),
        "y": np.dstack([y, predicted, gap]).reshape(len(x), -1),
    }
    old_line = {"frames": {"y": _heights(history.positions, before, ENDS)}}
    name = "Sampled error" if settings.batch_size == 1 else "Errors in the batch"
    ring = {"symbol": "circle-open", "line": {"width": 3}}
    style: Json = {"marker": ring, "meta": {"frames": {"x": x, "y": y}}, "showlegend": False}
    return [
        line("Before the update", ENDS, [], curve.colour, 1.5, dash="dot", meta=old_line),
        line(name, [], [], THIS_STEP, 4, meta={"frames": errors}),
        dots("Sampled point", [], [], THIS_STEP, 14 if settings.bias else 22, **style),
    ]


def _heights(positions: Array, epochs: Array, x: Array) -> Array:
    """The line's height at `x` after each of these epochs, as [epoch, point]."""
    weights = positions[np.minimum(epochs, len(positions) - 1)]
    weights = weights.clip(-FURTHEST_DRAWN, FURTHEST_DRAWN)
    intercepts = weights[:, 1:] if weights.shape[1] > 1 else 0
    heights: Array = weights[:, :1] * x + intercepts
    return heights.round(5)
