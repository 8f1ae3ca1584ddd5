"""Training and test loss by iteration, as far as the debugger has come."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.training.history import Array
from core.lessons.five_steps.settings import FiveStepsSettings
from core.formatting import count, number
from ui.charts.parts import HELD_OUT, THIS_STEP, Curve, Json, dots, line, thin
from ui.charts.progress import loss_panel, over_rates
from ui.charts.scales import LossScale

Run = Curve[FiveStepsSettings]

MOST_BATCH_DOTS = 60


def five_steps_scene(curves: Sequence[Run], log: bool, done: int, healthy: Run | None) -> Json:
    """`healthy` is the same run with zero_grad, when the current one goes without.

    A comparison is drawn whole and by epoch, as on the other pages.
    """
    if len(curves) > 1 or curves[0].repeats:
        return {"panels": [loss_panel(curves, log, title="Training loss")]}
    current = curves[0]
    traces = [
        _line("Training loss", _losses(current, "training_loss"), current.colour, done),
        _line("Test loss", _losses(current, "test_loss"), HELD_OUT, done),
    ]
    if current.settings.total_updates <= MOST_BATCH_DOTS:
        losses = current.history.updates["loss"][:done]
        traces.append(dots("Batch loss", np.arange(len(losses)) + 1, losses, THIS_STEP))
    if healthy:
        losses = _losses(healthy, "training_loss")
        traces.append(_line("With zero_grad", losses, current.colour, done, dash="dot"))
    training, test = (trace["y"] for trace in traces[:2])
    alt = (
        f"Loss by iteration. After {count(done, 'iteration')} the training loss has gone from "
        f"{number(training[0])} to {number(training[-1])}, and the test loss is {number(test[-1])}."
    )
    figure = over_rates([_until(current, done)], traces, log, "Loss", alt, by_update=True)
    if healthy:
        _add_gradients(figure, current, healthy, done)
    return {"panels": [figure]}


def _until(curve: Run, done: int) -> Run:
    return replace(curve, history=curve.history.until(done, curve.settings.updates_per_epoch))


def _losses(curve: Run, column: str) -> Array:
    start = curve.history.epochs[column.removeprefix("training_")][:1]
    losses: Array = np.concatenate([start, curve.history.updates[column]])
    return losses.compress(np.isfinite(losses))


def _line(name: str, values: Array, colour: str, done: int, first: int = 0, **style: str) -> Json:
    values = values[: done + 1 - first]
    kept = thin(values)
    mode = "lines+markers" if len(values) <= 20 else "lines"
    return line(name, kept + first, values[kept], colour, mode=mode, marker={"size": 8}, **style)


def _add_gradients(figure: Json, current: Run, healthy: Run, done: int) -> None:
    piled, fresh = (
        np.abs(run.history.updates["gradients"]).max(axis=1) for run in (current, healthy)
    )
    traces = [
        _line("Largest gradient", piled, THIS_STEP, done, 1, yaxis="y3"),
        _line(
            "Largest gradient with zero_grad",
            fresh,
            current.colour,
            done,
            1,
            yaxis="y3",
            dash="dot",
        )
        | {"legendgroup": "With zero_grad"},
    ]
    scale = LossScale([trace["y"] for trace in traces], log=False)
    figure["data"] += traces
    figure["layout"]["yaxis"]["domain"] = [0.56, 1]
    figure["layout"]["yaxis3"] = scale.axis("Gradient") | {"domain": [0.19, 0.5]}
    figure["layout"]["yaxis2"]["domain"] = [0, 0.12]
