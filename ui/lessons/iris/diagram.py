"""The Iris network as it starts: a dot for each unit, and a line for each weight."""

from itertools import pairwise

import numpy as np

from core.lessons.iris.problem import SPECIES
from core.lessons.iris.settings import IrisSettings
from core.training.history import Array
from ui.charts.parts import DATA, HELD_OUT, MODEL, Json, axis, dots, line, panel

MEASUREMENTS = ("sepal length", "sepal width", "petal length", "petal width")
MOST_UNITS_DRAWN = 12
THICKNESSES = ((0, 0.3, 1.5), (0.3, 0.7, 4), (0.7, np.inf, 7))  # weights from, to; pixels


def network_panel(settings: IrisSettings) -> Json:
    layers = [
        tensor.numpy()[:MOST_UNITS_DRAWN, :MOST_UNITS_DRAWN]
        for name, tensor in settings.model_factory().state_dict().items()
        if name.endswith("weight")
    ]
    heights = [_spread(layers[0].shape[1]), *(_spread(len(layer)) for layer in layers)]
    traces = [
        _weights(layers, heights, name, sign, colour, *thickness)
        for name, sign, colour in (("Positive weight", 1, MODEL), ("Negative weight", -1, HELD_OUT))
        for thickness in THICKNESSES
    ]
    labels = {0: (MEASUREMENTS, "middle left"), len(layers): (SPECIES, "middle right")}
    for depth, ys in enumerate(heights):
        units = dots("Units", [depth] * len(ys), ys, DATA, 20, showlegend=False, hoverinfo="skip")
        if depth in labels:
            texts, side = labels[depth]
            units |= {"mode": "markers+text", "text": texts, "textposition": side}
        traces.append(units | {"hovertemplate": None, "cliponaxis": False})
    title = "The untrained network"
    if settings.hidden > MOST_UNITS_DRAWN:
        title += f" ({MOST_UNITS_DRAWN} of each layer's {settings.hidden} units)"
    bare = {"showticklabels": False, "showgrid": False, "zeroline": False, "fixedrange": True}
    widths = "–".join(map(str, [4, *[settings.hidden] * settings.layers, 3]))
    return panel(
        traces,
        f"A {widths} network, from four measurements to three species, with its starting weights.",
        xaxis=axis(title, [-0.75 * len(layers), 1.62 * len(layers)], **bare),
        yaxis=axis("", [-1, 0], **bare),
    )


def _spread(units: int) -> Array:
    return -(np.arange(units) + 0.5) / units


def _weights(
    layers: list[Array],
    heights: list[Array],
    name: str,
    sign: int,
    colour: str,
    low: float,
    high: float,
    pixels: float,
) -> Json:
    x: list[float | None] = []
    y: list[float | None] = []
    for depth, (layer, (sources, units)) in enumerate(zip(layers, pairwise(heights), strict=True)):
        for unit, source in np.argwhere((sign * layer >= low) & (sign * layer < high)):
            x += [depth, depth + 1, None]
            y += [sources[source], units[unit], None]
    return line(name, x, y, colour, pixels, opacity=0.8, hoverinfo="skip", hovertemplate=None)
