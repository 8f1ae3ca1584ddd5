"""A visitor's table: the model's line against the exact one, beside the loss."""

from collections.abc import Sequence

import numpy as np

from core.lessons.own_data import OwnDataSettings, best_line, curve_points
from core.wording import line_equation
from ui.figures.network import network_scene, replay_epochs
from ui.figures.parts import DATA, HELD_OUT, THIS_STEP, Curve, Json, axis, dots, line, padded, panel

Runs = Sequence[Curve[OwnDataSettings]]

MOST_DOTS = 1000


def own_data_scene(curves: Runs, log: bool, replay: bool) -> Json:
    data = curves[0].settings.data
    scene = network_scene(curves, log, replay, accuracy=bool(data.target.labels))
    if data.is_one_curve:
        scene["panels"].insert(0, _fit_panel(curves, replay))
        if replay and not curves[0].settings.layers:
            captions = zip(scene["player"]["captions"], _equations(curves), strict=True)
            scene["player"]["captions"] = [f"{scores}, model {line}" for scores, line in captions]
    return scene


def _equations(curves: Runs) -> list[str]:
    data = curves[0].settings.data
    left, right = curve_points(data)[[0, -1]]
    heights = curves[0].history.epochs["curve"][replay_epochs(curves, curves[0], replay=True)]
    slopes = (heights[:, -1] - heights[:, 0]) / (right - left or 1)
    size = np.abs(data.target.values).max()
    return [
        line_equation(m, y - m * left, size) for m, y in zip(slopes, heights[:, 0], strict=True)
    ]


def _fit_panel(curves: Runs, replay: bool) -> Json:
    settings = curves[0].settings
    data, (_, validation, training) = settings.data, settings.split()
    x, y, grid = data.features[0].values, data.target.values, curve_points(data)
    traces = [
        dots(
            name if len(rows) <= MOST_DOTS else f"{name} (a sample)",
            x[rows[:MOST_DOTS]],
            y[rows[:MOST_DOTS]],
            colour,
            9,
        )
        for name, rows, colour in (
            ("Training rows", training, DATA),
            ("Validation rows", validation, HELD_OUT),
        )
        if len(rows)
    ]
    low, high = padded(y[np.append(training, validation)], 0.15)
    for curve in reversed(curves):
        if curve.history.epochs:
            heights = curve.history.epochs["curve"][replay_epochs(curves, curve, replay)]
            frames = {"y": heights.clip(low - 100 * (high - low), high + 100 * (high - low))}
            name = "Model" if len(curves) == 1 else curve.label
            traces.append(line(name, grid, [], curve.colour, 5, meta={"frames": frames}))
    alt = f"{data.target.name} against {data.features[0].name}, with the model's line."
    if exact := best_line(data, training):
        name = "Least squares on the training rows"
        traces.append(line(name, grid, np.polyval(exact, grid), THIS_STEP, 2, dash="dash"))
        alt += f" The least-squares line has slope {exact[0]:.6g}."
    xaxis, yaxis = axis(data.features[0].name, padded(x)), axis(data.target.name, [low, high])
    return panel(traces, alt, xaxis=xaxis, yaxis=yaxis)
