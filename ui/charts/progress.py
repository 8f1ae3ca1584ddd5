"""Scores by epoch: the loss above the rate that each update used, and the accuracy."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.feedback.overfitting import overfitting_from
from core.formatting import count, number, rate
from core.training.history import Array
from core.training.schedulers import SCHEDULERS
from ui.charts.multiples import FEWEST_RUNS, small_multiples
from ui.charts.parts import (
    BY_TIME,
    HELD_OUT,
    POINTS_PER_LINE,
    RATE,
    THIS_STEP,
    Curve,
    Json,
    axis,
    dots,
    ghost_line,
    line,
    padded,
    panel,
    thin,
)
from ui.charts.scales import LossScale

MOST_POWERS_OF_RATE = 8


def loss_panel(
    curves: Sequence[Curve[Any]],
    log: bool,
    name: str = "Training",
    title: str = "Loss",
    update_name: str | None = None,
) -> Json:
    current = curves[0]
    if len(curves) >= FEWEST_RUNS:
        return _race_panel(curves, log, title)
    traces = _score_lines(curves, "loss", name)
    if update_name and len(curves) == 1 and not current.repeats:
        traces.insert(0, _update_losses(current, update_name))
    traces += _lowest_validation_mark(current)
    alt = _summary(curves, "loss", title, number) + " " + _rate_summary(current)
    return over_rates(curves, traces, log, _title(curves, "loss", title), alt)


def _race_panel(curves: Sequence[Curve[Any]], log: bool, title: str) -> Json:
    column, limit = deciding(curves, "loss"), POINTS_PER_LINE // 5
    curves = [replace(curve, dash="solid") for curve in curves]  # each has a chart to itself
    losses = [_with_spread(curve, column, curve.label, curve.colour, limit) for curve in curves]
    sound = [traces for curve, traces in zip(curves, losses, strict=True) if curve.is_sound]
    scale = LossScale([trace["y"] for traces in sound or losses for trace in traces], log)
    rates = []
    if any(curve.settings.scheduler != "constant" for curve in curves):
        rates = [_rate_line(curve, 1, by_update=False) for curve in curves]
    axes = {
        "xaxis": _time_axis(curves),
        "yaxis": scale.axis(_title(curves, "loss", title)),
        "yaxis2": _rate_axis(curves),
    }
    placed = [[*map(scale.place, traces)] for traces in losses]
    return small_multiples(curves, placed, rates, axes, _summary(curves, "loss", title, number))


def over_rates(
    curves: Sequence[Curve[Any]],
    traces: list[Json],
    log: bool,
    title: str,
    alt: str,
    by_update: bool = False,
) -> Json:
    """Loss lines, with the learning rates in a strip under them if a scheduler is on."""
    scale = LossScale([trace["y"] for trace in traces], log)
    hovermode = "x" if len(curves) == 1 else "closest"
    if all(curve.settings.scheduler == "constant" for curve in curves):
        xaxis, yaxis = _time_axis(curves, by_update), scale.axis(title)
        return panel(
            [*map(scale.place, traces)], alt, xaxis=xaxis, yaxis=yaxis, hovermode=hovermode
        )
    rates = [_rate_line(curve, len(curves), by_update) for curve in reversed(curves)]
    return panel(
        [*map(scale.place, traces), *rates],
        alt,
        xaxis=_time_axis(curves, by_update) | {"anchor": "y2"},
        yaxis=scale.axis(title) | {"domain": [0.3, 1]},
        yaxis2=_rate_axis(curves) | {"domain": [0, 0.22]},
        hovermode=hovermode,
    )


def accuracy_panel(curves: Sequence[Curve[Any]]) -> Json:
    traces = _score_lines(curves, "accuracy", "Training")
    for trace in traces:
        trace["hovertemplate"] = trace["hovertemplate"].replace("y:.7~g", "y:.2%")
    # The untrained network's 10% would squeeze the rest into a corner.
    first = 1 if curves[0].settings.total_epochs > 2 else 0
    trained = np.concatenate([trace["y"][first:] for trace in traces] + [[1.0]])
    span = padded(trained) if len(trained) > 1 else [0, 1.03]
    span[0] = max(min(span[0], 0.9), -0.02)
    span[1] = 1 + (1 - span[0]) * 0.03
    return panel(
        traces,
        _summary(curves, "accuracy", "Accuracy", "{:.2%}".format),
        xaxis=_time_axis(curves),
        yaxis=axis(_title(curves, "accuracy", "Accuracy"), span, tickformat=".1~%"),
        hovermode="x" if len(curves) == 1 else "closest",
    )


def _score_lines(curves: Sequence[Curve[Any]], score: str, name: str) -> list[Json]:
    """One run shows training and validation. Several show only the score that decides."""
    current, held_out = curves[0], f"validation_{score}"
    if len(curves) > 1:
        column = deciding(curves, score)
        return [
            trace | {"legendrank": rank}
            for rank, curve in reversed(list(enumerate(curves)))
            for trace in _with_spread(
                curve, column, curve.label, curve.colour, POINTS_PER_LINE // 2
            )
        ]
    traces = _with_spread(current, score, name, current.colour, POINTS_PER_LINE)
    if held_out in current.history.epochs:
        traces += _with_spread(current, held_out, "Validation", HELD_OUT, POINTS_PER_LINE)
    if current.ghost:
        ghost = _score_line(replace(current, history=current.ghost), score, "", "", POINTS_PER_LINE)
        traces.insert(0, ghost_line(ghost["x"], ghost["y"], meta=BY_TIME))
    return traces


def deciding(curves: Sequence[Curve[Any]], score: str) -> str:
    validated = any(f"validation_{score}" in curve.history.epochs for curve in curves)
    return f"validation_{score}" if validated else score


def _title(curves: Sequence[Curve[Any]], score: str, title: str) -> str:
    compared_on_validation = len(curves) > 1 and deciding(curves, score) != score
    return f"Validation {score}" if compared_on_validation else title


def _with_spread(curve: Curve[Any], column: str, name: str, colour: str, limit: int) -> list[Json]:
    """A run's line, over a band from the lowest to the highest value among its seeds."""
    main = _score_line(curve, column, name, colour, limit)
    if not curve.repeats:
        return [main]
    seeds = [history.epochs[column] for history in (curve.history, *curve.repeats)]
    shared = np.stack([values[: min(map(len, seeds))] for values in seeds])
    band = []
    for edge, values, fill in (
        ("lowest", shared.min(0), None),
        ("highest", shared.max(0), "tonexty"),
    ):
        epochs = thin(values, limit // 2, curve.settings.total_epochs)
        style = {"fill": fill, "fillcolor": f"{colour}40", "showlegend": False, "meta": BY_TIME}
        trace = line(f"{name}: {edge} of the seeds", epochs, values[epochs], colour, 0, **style)
        band.append(trace | {"legendgroup": main["name"]})
    return [*band, main]


def _lowest_validation_mark(curve: Curve[Any]) -> list[Json]:
    best = overfitting_from(curve.history)
    if best is None:
        return []
    loss = curve.history.epochs["validation_loss"][best : best + 1]
    name = f"Lowest validation loss: epoch {best:,}"
    return [dots(name, [best], loss, THIS_STEP, 15, marker={"symbol": "diamond"}, meta=BY_TIME)]


def _score_line(curve: Curve[Any], column: str, name: str, colour: str, limit: int) -> Json:
    values = curve.history.epochs[column]
    epochs = thin(values, limit, curve.settings.total_epochs)
    jagged = np.count_nonzero(np.diff(values[epochs]) > 0) > 30
    width = 2.5 if jagged else 3.5  # any thicker, a jagged line is a blot
    few = curve.settings.total_epochs <= 30
    mode = "lines+markers" if few else "lines"
    style = {"dash": curve.dash, "mode": mode, "marker": {"size": 8}}
    return line(name, epochs, values[epochs], colour, width, meta=BY_TIME, **style)


def _update_losses(curve: Curve[Any], name: str) -> Json:
    losses = curve.history.updates["loss"]
    updates = thin(losses, planned=curve.settings.total_updates)
    times = (updates + 1) / curve.settings.updates_per_epoch
    return line(name, times, losses[updates], curve.colour, 2, opacity=0.3, meta=BY_TIME)


def _rate_line(curve: Curve[Any], curves: int, by_update: bool) -> Json:
    """Update i's rate is drawn flat from time i to time i + 1, unsmoothed."""
    rates = curve.history.updates["lr"]
    limit = POINTS_PER_LINE // (1 if curves == 1 else 4)
    changes = np.flatnonzero(np.diff(rates)) + 1
    updates = thin(rates, limit // 2, curve.settings.total_updates)
    if len(changes) <= limit // 2:
        updates = np.union1d(updates, changes)
    times = np.append(updates, updates[-1:] + 1) / _updates_per_tick(curve, by_update)
    values = np.append(rates[updates], rates[-1:])
    name, colour = ("Learning rate", RATE) if curves == 1 else (curve.label, curve.colour)
    style = {"shape": "hv", "dash": curve.dash, "yaxis": "y2"}
    return line(name, times, values, colour, 2.5, meta=BY_TIME, **style)


def _rate_axis(curves: Sequence[Curve[Any]]) -> Json:
    rates: Array = np.concatenate(
        [c.history.updates["lr"] if c.history.updates else [c.settings.lr] for c in curves]
    )
    high = float(rates.max()) or curves[0].settings.lr  # steered by hand, it can be 0 throughout
    low = max(float(rates.min()), high / 10**MOST_POWERS_OF_RATE)
    peaks = [curve.settings.lr for curve in curves]
    glides = any(SCHEDULERS[c.settings.scheduler].spans_the_run for c in curves)
    if max(peaks) > 20 * min(peaks) or (high > 20 * low and not glides):
        margin = 0.15 * math.log10(high / low)
        span = [math.log10(low) - margin, math.log10(high) + margin]
        return axis("Rate (log)", span, type="log", tickvals=[low, high], tickformat=".2~g")
    return axis("Rate", [-0.1 * high, 1.2 * high], tickvals=[0, high], tickformat=".3~g")


def _updates_per_tick(curve: Curve[Any], by_update: bool) -> int:
    return 1 if by_update else int(curve.settings.updates_per_epoch)


def _time_axis(curves: Sequence[Curve[Any]], by_update: bool = False) -> Json:
    end = max(
        (
            max(curve.history.updates.rows, 1)
            if curve.history.failure
            else curve.settings.total_updates
        )
        / _updates_per_tick(curve, by_update)
        for curve in curves
    )
    title = "Iteration" if by_update else curves[0].settings.epoch_name.capitalize()
    return axis(title, [-0.02 * end, 1.02 * end], **({"dtick": 1} if 1 <= end <= 6 else {}))


def _summary(curves: Sequence[Curve[Any]], score: str, title: str, written: Any) -> str:
    sentences = [f"{title} by {curves[0].settings.epoch_name}."]
    for curve in curves:
        epochs, length = (
            curve.history.epochs,
            count(curve.history.epochs_done, curve.settings.epoch_name),
        )
        if not epochs:
            sentences.append("Nothing has been trained yet.")
            continue
        first, last = written(epochs[score][0]), written(epochs[score][-1])
        sentences.append(f"{curve.label}: from {first} to {last} in {length}.")
        if f"validation_{score}" in epochs:
            sentences.append(f"On validation data: {written(epochs[f'validation_{score}'][-1])}.")
    return " ".join(sentences)


def _rate_summary(curve: Curve[Any]) -> str:
    rates = curve.history.updates["lr"]
    if not len(rates):
        return ""
    if rates.min() == rates.max():
        return f"The learning rate stays at {rate(rates[0])}."
    return f"The learning rate starts at {rate(rates[0])} and ends at {rate(rates[-1])}."
