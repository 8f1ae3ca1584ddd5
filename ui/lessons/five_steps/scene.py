"""Training and test loss by iteration, as far as the debugger has come."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.formatting import count, number
from core.lessons.five_steps.settings import FiveStepsSettings
from core.training.history import Array
from ui.charts.parts import HELD_OUT, THIS_STEP, Curve, Json, dots, ghost_line, line, thin
from ui.charts.progress import loss_panel, over_rates
from ui.charts.scales import LossScale

Run = Curve[FiveStepsSettings]

MOST_BATCH_DOTS = 60


def losses_panel(curves: Sequence[Run], log: bool, done: int) -> Json:
    """A comparison is drawn whole and by epoch, as on the other pages."""
    if len(curves) > 1 or curves[0].repeats:
        return loss_panel(curves, log, title="Training loss")
    current = curves[0]
    healthy = current.companion and replace(current, history=current.companion)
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
    if current.ghost:
        old = _line("", _losses(replace(current, history=current.ghost), "training_loss"), "", done)
        traces.append(ghost_line(old["x"], old["y"]))
    training, test = (trace["y"] for trace in traces[:2])
    alt = (
        f"Loss by iteration. After {count(done, 'iteration')} the training loss has gone from "
        f"{number(training[0])} to {number(training[-1])}, and the test loss is {number(test[-1])}."
    )
    figure = over_rates([_until(current, done)], traces, log, "Loss", alt, by_update=True)
    if healthy:
        _add_gradients(figure, current, healthy, done)
    return figure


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
    layout = figure["layout"]
    lowest = 0.19 if "yaxis2" in layout else 0
    layout["yaxis"]["domain"] = [0.56, 1]
    layout["yaxis3"] = scale.axis("Gradient") | {"domain": [lowest, 0.5]}
    if "yaxis2" in layout:
        layout["yaxis2"]["domain"] = [0, 0.12]
    else:
        layout["xaxis"]["anchor"] = "y3"
