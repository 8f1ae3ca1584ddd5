"""The arithmetic of the line that has just run."""

from collections.abc import Sequence
from statistics import fmean

from core.lessons.five_steps.model import SALES, WEATHER
from core.lessons.five_steps.moments import Moment
from core.lessons.five_steps.problem import WEIGHTS
from core.lessons.five_steps.settings import FiveStepsSettings
from ui.charts.arithmetic import bracketed, checked, update_sum


def arithmetic(settings: FiveStepsSettings, moment: Moment) -> list[str]:
    match moment.step:
        case None:
            return ["Nothing has run yet. Press Next step."]
        case "zero_grad" if moment.clears_gradients:
            return ["The gradients are cleared, so that this update starts afresh."]
        case "zero_grad" if moment.leftovers is None:
            return ["zero_grad is skipped."]
        case "zero_grad":
            return ["zero_grad is skipped, so the old gradients stay."]
        case "forward":
            return [_forward(moment, position) for position in range(len(moment.rows))]
        case "loss":
            return [_loss(moment)]
        case "backward":
            return [f"{name}: {_backward(moment, i)}" for i, name in enumerate(WEIGHTS)]
    values = zip(WEIGHTS, moment.old_weights, moment.new_gradients, moment.new_weights, strict=True)
    return [
        f"{name}: {update_sum(settings, old, moment.lr, gradient, new, decimals=5)}"
        for name, old, gradient, new in values
    ]


def _forward(moment: Moment, position: int) -> str:
    temperature, humidity = WEATHER[moment.rows[position]]
    weights, prediction = checked(
        lambda first, second, bias: first * temperature + second * humidity + bias,
        moment.old_weights.tolist(),
        moment.predictions[position],
        decimals=2,
        operand_decimals=5,
    )
    first, second, bias = map(bracketed, weights)
    return f"{first} × {temperature} + {second} × {humidity} + {bias} = {prediction}"


def _loss(moment: Moment) -> str:
    sales = [SALES[row] for row in moment.rows]

    def loss(*predictions: float) -> float:
        return fmean((p - s) * (p - s) for p, s in zip(predictions, sales, strict=True))

    predictions, result = checked(loss, moment.predictions, moment.loss, decimals=2)
    squares = [f"({p} − {s})²" for p, s in zip(predictions, sales, strict=True)]
    return f"{_mean(squares)} = {result}"


def _backward(moment: Moment, weight: int) -> str:
    sales = [SALES[row] for row in moment.rows]
    inputs = [[*WEATHER[row], 1][weight] for row in moment.rows]

    def gradient(old: float, *predictions: float) -> float:
        rows = zip(predictions, sales, inputs, strict=True)
        return old + 2 * fmean((p - s) * x for p, s, x in rows)

    operands = [0 if moment.leftovers is None else moment.leftovers[weight], *moment.predictions]
    (old, *predictions), result = checked(
        gradient, operands, moment.new_gradients[weight], decimals=1, operand_decimals=2
    )
    terms = [f"({p} − {s}) × {x}" for p, s, x in zip(predictions, sales, inputs, strict=True)]
    piled_up = "" if moment.leftovers is None else f"old {old} + "
    return f"{piled_up}2 × {_mean(terms)} = {result}"


def _mean(terms: Sequence[str]) -> str:
    return terms[0] if len(terms) == 1 else f"({' + '.join(terms)}) / {len(terms)}"
