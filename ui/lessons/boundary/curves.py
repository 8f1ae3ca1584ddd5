"""The loss by epoch, above the size of each layer's gradient."""

import math
from collections.abc import Sequence

import numpy as np

from core.formatting import number
from core.lessons.boundary.settings import BoundarySettings
from core.training.history import Array
from ui.charts.parts import BY_TIME, DATA, HELD_OUT, MODEL, THIS_STEP, Curve, Json, axis, line
from ui.charts.progress import loss_panel

Run = Curve[BoundarySettings]

# On this page blue and orange are the two classes, so a lone run's curves take other colours.
# They often lie on each other, so one is broken.
RESTYLED: dict[str, Json] = {
    MODEL: {"color": DATA},
    HELD_OUT: {"color": THIS_STEP, "dash": "dot"},
}
LAYER_COLOURS = ("#009e73", "#4fae5c", "#98a02c", "#b08a3e", "#c4706a", "#d05f93", "#c23fa8")
MOST_POINTS = 60
SMALLEST_GRADIENT = 1e-12


def curves_panel(curves: Sequence[Run], log: bool) -> Json:
    figure, current = loss_panel(curves, log), curves[0]
    if len(curves) > 1 or current.repeats:
        return figure
    for trace in figure["data"]:
        if "line" in trace:
            trace["line"] |= RESTYLED.get(trace["line"]["color"], {})
    if current.history.epochs_done:
        _add_gradients(figure, current)
    return figure


def _add_gradients(figure: Json, curve: Run) -> None:
    epochs, sizes = _averaged(curve)
    layers = sizes.shape[1]
    names = [*(f"Layer {layer}" for layer in range(1, layers)), "Output layer"]
    colours = np.linspace(len(LAYER_COLOURS) - 1, 0, layers).round().astype(int)[::-1]
    drawn = np.maximum(sizes, SMALLEST_GRADIENT)  # a logarithmic axis has no 0
    for name, colour, values in zip(names, colours, drawn.T, strict=True):
        trace = line(name, epochs, values, LAYER_COLOURS[colour], 2.5, yaxis="y3", meta=BY_TIME)
        figure["data"].append(trace)
    ends = (f"{name} {number(size)}" for name, size in zip(names, sizes[-1], strict=True))
    figure["alt"] += f" Gradient sizes at the end: {', '.join(ends)}."

    low, high = math.floor(math.log10(drawn.min())), math.ceil(math.log10(drawn.max()))
    ticks = {"type": "log", "dtick": max(math.ceil((high - low) / 3), 1), "exponentformat": "power"}
    layout = figure["layout"]
    has_rates = "yaxis2" in layout
    layout["yaxis"]["domain"] = [0.62 if has_rates else 0.53, 1]
    layout["yaxis3"] = axis("Gradient size", [low - 0.1, high + 0.1], **ticks)
    layout["yaxis3"]["domain"] = [0.22, 0.56] if has_rates else [0, 0.46]
    if has_rates:
        layout["yaxis2"]["domain"] = [0, 0.16]
    else:
        layout["xaxis"]["anchor"] = "y3"


def _averaged(curve: Run) -> tuple[Array, Array]:
    """In a long run, each point is the mean of a stretch of epochs, and stands at its end."""
    sizes = np.nan_to_num(curve.history.epochs["gradient_sizes"][1:], posinf=1e20)
    starts = np.arange(0, len(sizes), math.ceil(curve.settings.epochs / MOST_POINTS))
    ends = np.append(starts[1:], len(sizes))
    return ends, np.add.reduceat(sizes, starts) / (ends - starts)[:, None]
