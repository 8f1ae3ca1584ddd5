"""The five-steps debugger: the line that ran, the model, the arithmetic and the batches."""

import html
import inspect
import math
import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from core.formatting import number
from core.lessons.five_steps.model import SALES, TEST_SALES, TEST_WEATHER, WEATHER
from core.lessons.five_steps.moments import Moment
from core.lessons.five_steps.problem import WEIGHTS
from core.lessons.five_steps.settings import FiveStepsSettings
from core.training.history import History
from core.training.loop import train
from ui.lessons.five_steps.sums import arithmetic

EPOCHS_IN_STRIP = 3


@cache
def _loop_lines() -> list[str]:
    """The five statements that the real loop numbers in its comments."""
    return re.findall(r"^ *(.+?)  # \d\. ", inspect.getsource(train), flags=re.MULTILINE)


def code(moment: Moment) -> str:
    lines = []
    for count, statement in enumerate(_loop_lines(), start=1):
        text = html.escape(statement)
        if count == 1 and not moment.clears_gradients:
            text = f"<s>{text}</s>"
        lines.append(f"<li{_current(count == moment.steps_done)}>{text}</li>")
    return f'<ol class="lab-code">{"".join(lines)}</ol>'


def diagram(moment: Moment) -> str:
    """A row for each weight, and a last column for what all three lead to."""

    def box(title: str, value: str, *changed_by: str) -> str:
        style = "changed" if moment.step in changed_by else ""
        return f'<div class="{style}"><span>{title}</span> <strong>{value}</strong></div>'

    def listed(values: Sequence[float], step: str | None = None) -> str:
        known = step is None or moment.has_run(step)
        return ", ".join(number(value, 2) for value in values) if known else "?"

    inputs = [*np.array(WEATHER)[moment.rows].T.tolist(), [1]]
    gradient_steps = ("zero_grad", "backward") if moment.clears_gradients else ("backward",)
    boxes = []
    for i, name in enumerate(WEIGHTS):
        gradient = "None" if moment.gradients is None else number(moment.gradients[i], 1)
        weight, source = ("bias", "constant") if name == "bias" else ("weight", name)
        boxes += [
            box("gradient", gradient, *gradient_steps),
            box(weight, number(moment.weights[i], 5), "step"),
            box(f"×&nbsp;{source}", listed(inputs[i])),
        ]
    outputs = [
        box("label: sales", listed([SALES[row] for row in moment.rows])),
        box("prediction", listed(moment.predictions, "forward"), "forward"),
        box("loss", listed([moment.loss], "loss"), "loss"),
    ]
    links = '<path d="M0 1L1 3M0 3H1M0 5L1 3"/>'
    return (
        '<div class="lab-diagram" role="group" aria-label="The model">'
        f'<div class="lab-products">{"".join(boxes)}</div>'
        f'<svg viewBox="0 0 1 6" preserveAspectRatio="none" aria-hidden="true">{links}</svg>'
        f'<div class="lab-outputs">{"".join(outputs)}</div></div>'
    )


def data_table() -> str:
    rows = zip([1, 2, 3, 4, "Test"], [*WEATHER, TEST_WEATHER], [*SALES, TEST_SALES], strict=True)
    head = "".join(f"<th>{name}</th>" for name in ("Row", "Temperature", "Humidity", "Sales"))
    body = "".join(
        f"<tr><td>{row}</td><td>{temperature}</td><td>{humidity}</td><td>{sales}</td></tr>"
        for row, (temperature, humidity), sales in rows
    )
    return f'<table class="lab-table"><tr>{head}</tr>{body}</table>'


def _current(is_current: bool) -> str:
    return " aria-current=step" if is_current else ""


def strip(settings: FiveStepsSettings, history: History, moment: Moment) -> str:
    """Rows in batches, and batches in epochs, around the update under way."""
    per_epoch, rows = settings.updates_per_epoch, history.updates["rows"]
    total = math.ceil(len(rows) / per_epoch)
    first = max(min(moment.update // per_epoch - 1, total - EPOCHS_IN_STRIP), 0)
    epochs = []
    for epoch in range(first, min(first + EPOCHS_IN_STRIP, total)):
        batches = "".join(
            f"<b{_current(update == moment.update)}>"
            + "".join(f"<i>{row + 1}</i>" for row in rows[update] if row >= 0)
            + "</b>"
            for update in range(epoch * per_epoch, min((epoch + 1) * per_epoch, len(rows)))
        )
        epochs.append(f"<span>Epoch {epoch + 1:,} {batches}</span>")
    place = f"Iteration {moment.update + 1:,} of {len(rows):,}. Rows, boxed by batch:"
    return f'<div class="lab-strip">{place}{"".join(epochs)}</div>'


def markup(settings: FiveStepsSettings, moment: Moment) -> str:
    sums = "".join(f"<div>{html.escape(line)}</div>" for line in arithmetic(settings, moment))
    return f'{code(moment)}{diagram(moment)}<div class="lab-sums" aria-live="polite">{sums}</div>'
