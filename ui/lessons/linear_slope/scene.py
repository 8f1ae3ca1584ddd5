"""The ten points with the model's line, beside the loss by epoch."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.formatting import number
from core.lessons.linear_slope.model import POINTS, TRUE_SLOPE
from core.lessons.linear_slope.settings import SlopeSettings
from core.training.history import Array
from ui.charts.arithmetic import update_sum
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

ENDS = np.array([0, POINTS - 1])
FURTHEST_DRAWN = 1e4


def slope_chart(curves: Sequence[Curve[SlopeSettings]], log: bool, replay: bool) -> Json:
    longest = max(curves, key=lambda curve: curve.history.epochs.rows)
    epochs = thin(longest.history.epochs["loss"])
    if not replay:
        epochs = epochs[-1:]
    name = "Model" if len(curves) == 1 else ""
    loss = loss_panel(curves, log, "Loss on all ten points", "Loss", "On the sampled point")
    if len(curves) > 1:
        loss["grow"] = 6  # several runs differ in their losses far more than in their lines
    return {
        "panels": [_fit_panel(curves, epochs, name), loss],
        "player": player(curves[0], epochs, _captions(curves[0], epochs.tolist())),
    }


def _captions(curve: Curve[SlopeSettings], epochs: list[int]) -> list[str]:
    slopes = curve.history.epochs["m"].tolist()
    xs, rates, gradients = (
        curve.history.updates[name].tolist() for name in ("x", "lr", "gradient")
    )

    def caption(epoch: int) -> str:
        if epoch == 0:
            return f"Start: m = {number(slopes[0])}"
        i = epoch - 1
        error = (slopes[i] - TRUE_SLOPE) * xs[i]
        step = update_sum(curve.settings, slopes[i], rates[i], gradients[i], slopes[epoch])
        return f"Epoch {epoch}: error {number(error)} at x = {xs[i]}, so m ← {step}"

    return [caption(min(epoch, len(slopes) - 1)) for epoch in epochs]


def _fit_panel(curves: Sequence[Curve[SlopeSettings]], epochs: Array, name: str) -> Json:
    x = np.arange(POINTS)
    traces = [dots("Data", x, TRUE_SLOPE * x, DATA, 13)]
    if curves[0].ghost:
        ghost = replace(curves[0], history=curves[0].ghost)
        traces.append(
            ghost_line(ENDS, [], meta={"frames": {"y": _slopes_at(ghost, epochs)[:, None] * ENDS}})
        )
    for curve in reversed(curves):
        frames = {"y": _slopes_at(curve, epochs)[:, None] * ENDS}
        style = {"dash": curve.dash, "meta": {"frames": frames}}
        traces.append(line(name or curve.label, ENDS, [], curve.colour, 4, **style))
    if len(curves) == 1 and curves[0].history.epochs_done:
        traces += _sampled_point(curves[0], epochs)
    slopes = curves[0].history.epochs["m"]
    reach = np.clip([slopes.min() * ENDS[1], slopes.max() * ENDS[1]], -40, 60)
    return panel(
        traces,
        f"Ten points on y = {TRUE_SLOPE}x. The model's line starts with slope "
        f"{number(slopes[0])} and ends with slope {number(slopes[-1])}.",
        xaxis=axis("x", [-0.4, POINTS - 0.6]),
        yaxis=axis("y", [min(reach[0], 0) - 2, max(reach[1], TRUE_SLOPE * ENDS[1]) + 2]),
    )


def _sampled_point(curve: Curve[SlopeSettings], epochs: Array) -> list[Json]:
    """The error that an update learned from belongs to the line as it was before that update."""
    before = np.clip(epochs - 1, 0, curve.history.updates.rows - 1)
    x = np.where(epochs > 0, curve.history.updates["x"][before], np.nan)
    slopes = _slopes_at(curve, before)
    error = {"x": np.stack([x, x], 1), "y": np.stack([TRUE_SLOPE * x, slopes * x], 1)}
    point = {"x": x[:, None], "y": TRUE_SLOPE * x[:, None]}
    old_line = {"frames": {"y": slopes[:, None] * ENDS}}
    ring = {"symbol": "circle-open", "line": {"width": 3}}
    return [
        line("Before the update", ENDS, [], curve.colour, 1.5, dash="dot", meta=old_line),
        line("Sampled error", [], [], THIS_STEP, 4, meta={"frames": error}),
        dots("Sampled point", [], [], THIS_STEP, 22, marker=ring, meta={"frames": point})
        | {"showlegend": False},
    ]


def _slopes_at(curve: Curve[SlopeSettings], epochs: Array) -> Array:
    slopes = curve.history.epochs["m"]
    return np.clip(slopes[np.minimum(epochs, len(slopes) - 1)], -FURTHEST_DRAWN, FURTHEST_DRAWN)
