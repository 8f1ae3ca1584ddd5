"""A visitor's table: what the model predicts against what is true, beside the loss."""

import math
from collections.abc import Sequence

import numpy as np

from core.formatting import line_equation, number
from core.lessons.own_data.problem import curve_points, followed_rows
from core.lessons.own_data.settings import OwnDataSettings
from core.tables.line import best_line
from core.training.history import Array
from ui.charts.network import network_chart, replay_epochs
from ui.charts.parts import DATA, HELD_OUT, THIS_STEP, Curve, Json, axis, dots, line, padded, panel

Runs = Sequence[Curve[OwnDataSettings]]

MOST_DOTS = 1000


def own_data_chart(curves: Runs, log: bool, replay: bool) -> Json:
    data = curves[0].settings.data
    chart = network_chart(curves, log, replay, accuracy=bool(data.target.labels))
    if data.is_one_curve:
        chart["panels"].insert(0, _fit_panel(curves, replay))
        if replay and not curves[0].settings.layers:
            captions = zip(chart["player"]["captions"], _equations(curves), strict=True)
            chart["player"]["captions"] = [f"{scores}, model {line}" for scores, line in captions]
    elif not data.target.labels:
        chart["panels"].insert(0, _predictions_panel(curves, replay))
    return chart


def _predictions(curves: Runs, curve: Curve[OwnDataSettings], replay: bool) -> Array:
    """[frame, point]"""
    frames: Array = curve.history.epochs["predictions"][replay_epochs(curves, curve, replay)]
    return frames


def _equations(curves: Runs) -> list[str]:
    data = curves[0].settings.data
    left, right = curve_points(data)[[0, -1]]
    heights = _predictions(curves, curves[0], replay=True)
    slopes = (heights[:, -1] - heights[:, 0]) / (right - left or 1)
    size = data.target.largest
    return [
        line_equation(m, y - m * left, size) for m, y in zip(slopes, heights[:, 0], strict=True)
    ]


def _fit_panel(curves: Runs, replay: bool) -> Json:
    settings = curves[0].settings
    data, split = settings.data, settings.split()
    validation, training = split["validation"], split["training"]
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
            heights = _predictions(curves, curve, replay)
            if curve.settings.layers:  # with so many points, more digits would slow a replay
                heights = heights.round(5 - math.floor(math.log10(high - low)))
            frames = {"y": heights.clip(low - 100 * (high - low), high + 100 * (high - low))}
            name = "Model" if len(curves) == 1 else curve.label
            along = curve_points(data, is_linear=not curve.settings.layers)
            traces.append(line(name, along, [], curve.colour, 5, meta={"frames": frames}))
    alt = f"{data.target.name} against {data.features[0].name}, with the model's line."
    if exact := best_line(x[training], y[training]):
        name = "Least squares on the training rows"
        traces.append(line(name, grid, np.polyval(exact, grid), THIS_STEP, 2, dash="dash"))
        alt += f" The least-squares line has slope {exact[0]:.6g}."
    xaxis, yaxis = axis(data.features[0].name, padded(x)), axis(data.target.name, [low, high])
    return panel(traces, alt, xaxis=xaxis, yaxis=yaxis)


def _predictions_panel(curves: Runs, replay: bool) -> Json:
    """The current run alone: several clouds of dots could not be told apart."""
    settings = curves[0].settings
    target, rows = settings.data.target, followed_rows(settings.split())
    actual, held_out = target.values[rows], settings.held_out_rows
    name, colour = ("Validation rows", HELD_OUT) if held_out else ("Training rows", DATA)
    if len(rows) < held_out:
        name += " (a sample)"
    if len(curves) > 1:  # colours now stand for runs
        name, colour = f"{name}: {curves[0].label}", curves[0].colour
    span = reach = padded(actual, 0.15)
    traces = [line("Exactly right", span, span, THIS_STEP, 2, dash="dash")]
    alt = f"Predicted against actual {target.name}."
    if curves[0].history.epochs:
        predicted = _predictions(curves, curves[0], replay)
        reach = padded(np.append(span, predicted[-1]), 0.03)
        traces.append(dots(name, actual, [], colour, 9, meta={"frames": {"y": predicted}}))
        miss = number(np.abs(predicted[-1] - actual).max())
        alt += f" The largest miss among the {len(rows)} rows drawn is {miss}."
    xaxis, yaxis = axis(f"Actual {target.name}", span), axis(f"Predicted {target.name}", reach)
    return panel(traces, alt, xaxis=xaxis, yaxis=yaxis)
