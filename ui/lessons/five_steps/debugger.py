"""The five-steps debugger: the line that ran, the model, the arithmetic and the batches."""

import html
import inspect
import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from core.training.history import History
from core.lessons.five_steps.settings import SALES, WEATHER, WEIGHTS, FiveStepsSettings
from core.training.loop import train
from core.lessons.five_steps.moments import Moment
from core.formatting import factor, number
from ui.charts.arithmetic import update_sum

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
        lines.append(f"<li{' aria-current=step' * (count == moment.steps_done)}>{text}</li>")
    return f'<ol class="lab-code">{"".join(lines)}</ol>'


def diagram(moment: Moment) -> str:
    def box(x: int, y: int, width: int, title: str, value: str, *changed_by: str) -> str:
        changed = moment.step in changed_by
        return (
            f'<g class="{"changed" * changed}" transform="translate({x} {y})">'
            f'<rect width="{width}" height="44" rx="7"/>'
            f'<text x="{width / 2}" y="15" class="title">{title}</text>'
            f'<text x="{width / 2}" y="36"{_squeezed(value, width)}>{value}</text></g>'
        )

    def listed(values: Sequence[float], step: str | None = None) -> str:
        known = step is None or moment.has_run(step)
        return ", ".join(number(value, 2) for value in values) if known else "?"

    inputs = [*np.array(WEATHER)[moment.rows].T.tolist(), [1]]
    gradient_steps = ("zero_grad", "backward") if moment.clears_gradients else ("backward",)
    links = "".join(f"M106 {y}h20M226 {y}h18M372 {y}L400 76" for y in (24, 76, 128))
    parts = [f'<path d="{links}M468 46v8M468 98v8"/>']
    for i, name in enumerate(WEIGHTS):
        y = 2 + 52 * i
        gradient = "None" if moment.gradients is None else number(moment.gradients[i], 1)
        weight, source = ("bias", "× constant") if name == "bias" else ("weight", f"× {name}")
        parts += [
            box(2, y, 104, "gradient", gradient, *gradient_steps),
            box(126, y, 100, weight, number(moment.weights[i], 5), "step"),
            box(244, y, 128, source, listed(inputs[i])),
        ]
    parts += [
        box(400, 2, 136, "label: sales", listed([SALES[row] for row in moment.rows])),
        box(400, 54, 136, "prediction", listed(moment.predictions, "forward"), "forward"),
        box(400, 106, 136, "loss", listed([moment.loss], "loss"), "loss"),
    ]
    svg = '<svg class="lab-diagram" viewBox="0 0 538 152" role="group" aria-label="The model">'
    return f"{svg}{''.join(parts)}</svg>"


def _squeezed(text: str, width: int) -> str:
    fits = 1.95 * (width - 8) / len(text)
    return f' style="font-size:{fits:.1f}px"' if fits < 18 else ""


def arithmetic(settings: FiveStepsSettings, moment: Moment) -> list[str]:
    sales = [SALES[row] for row in moment.rows]
    errors = [f"({number(p, 2)} − {s})" for p, s in zip(moment.predictions, sales, strict=True)]

    def mean(terms: list[str]) -> str:
        return terms[0] if len(terms) == 1 else f"({' + '.join(terms)}) / {len(terms)}"

    match moment.step:
        case None:
            return ["Nothing has run yet. Press Next step."]
        case "zero_grad" if not moment.clears_gradients:
            kept = moment.leftovers is not None
            return ["zero_grad is skipped" + (", so the old gradients stay." if kept else ".")]
        case "zero_grad":
            return ["The gradients are cleared, so that this update starts afresh."]
        case "forward":
            first, second, bias = (factor(weight, 5) for weight in moment.old_weights)
            return [
                f"{first} × {WEATHER[row][0]} + {second} × {WEATHER[row][1]} + {bias} "
                f"= {number(p, 2)}"
                for row, p in zip(moment.rows, moment.predictions, strict=True)
            ]
        case "loss":
            return [f"{mean([f'{error}²' for error in errors])} = {number(moment.loss, 2)}"]
        case "backward":
            lines = []
            for i, name in enumerate(WEIGHTS):
                inputs = [[*WEATHER[row], 1][i] for row in moment.rows]
                terms = [f"{error} × {x}" for error, x in zip(errors, inputs, strict=True)]
                old = "" if moment.leftovers is None else f"old {number(moment.leftovers[i], 1)} + "
                lines.append(
                    f"{name}: {old}2 × {mean(terms)} = {number(moment.new_gradients[i], 1)}"
                )
            return lines
    values = zip(WEIGHTS, moment.old_weights, moment.new_gradients, moment.new_weights, strict=True)
    return [
        f"{name}: {update_sum(settings, old, moment.lr, gradient, new, decimals=5)}"
        for name, old, gradient, new in values
    ]


def strip(settings: FiveStepsSettings, history: History, moment: Moment) -> str:
    """Rows in batches, and batches in epochs, around the update under way."""
    per_epoch, rows = settings.updates_per_epoch, history.updates["rows"]
    total = -(-len(rows) // per_epoch)
    first = max(min(moment.update // per_epoch - 1, total - EPOCHS_IN_STRIP), 0)
    epochs = []
    for epoch in range(first, min(first + EPOCHS_IN_STRIP, total)):
        batches = "".join(
            f"<b{' aria-current=step' * (update == moment.update)}>"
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
