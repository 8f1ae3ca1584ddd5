"""The training flowers, with a ring around each that the network gets wrong."""

from collections.abc import Sequence

import numpy as np

from core.lessons.iris.problem import SPECIES, flowers
from core.lessons.iris.settings import IrisSettings
from ui.charts.network import network_chart, replay_epochs
from ui.charts.parts import CLASSES, THIS_STEP, Curve, Json, axis, dots, padded, panel
from ui.lessons.iris.diagram import network_panel


def iris_chart(curves: Sequence[Curve[IrisSettings]], log: bool, replay: bool) -> Json:
    chart = network_chart(curves, log, replay)
    measurements, species = (
        part.numpy() for part in flowers(curves[0].settings.split_seed)["training"]
    )
    length, width = measurements[:, 2:].T
    traces = [
        dots(name, length[species == i], width[species == i], colour, 9, marker={"symbol": symbol})
        for i, (name, (colour, symbol)) in enumerate(zip(SPECIES, CLASSES, strict=True))
    ]
    alt = f"The {len(species)} training flowers by petal length and width."
    history = curves[0].history
    if history.epochs:
        epochs = replay_epochs(curves, curves[0], replay)
        wrong = np.unpackbits(history.epochs["wrong"][epochs], axis=1, count=len(species)) > 0
        frames = {"x": [length[row] for row in wrong], "y": [width[row] for row in wrong]}
        ring = {"symbol": "circle-open", "line": {"width": 2}}
        traces.append(dots("Wrong", [], [], THIS_STEP, 17, marker=ring, meta={"frames": frames}))
        alt += f" The network gets {wrong[-1].sum()} of them wrong."
    xaxis, yaxis = (
        axis("Petal length (cm)", padded(length)),
        axis("Petal width (cm)", padded(width)),
    )
    picture = panel(traces, alt, xaxis=xaxis, yaxis=yaxis) | {"grow": 1.6}
    beside = (
        chart["panels"] if history.updates else [network_panel(curves[0].settings) | {"grow": 1.6}]
    )
    chart["panels"] = [picture, *beside]
    return chart
