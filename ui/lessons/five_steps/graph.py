"""The computational graph of one update, as `backward` walks it."""

from collections.abc import Sequence

from core.formatting import number
from core.lessons.five_steps.model import SALES, WEATHER
from core.lessons.five_steps.moments import Moment
from core.lessons.five_steps.problem import WEIGHTS
from ui.charts.chain_rule import Node, chain_rule, sum_of_products


def graph(moment: Moment) -> str:
    rows = len(moment.rows)
    errors = [p - SALES[row] for p, row in zip(moment.predictions, moment.rows, strict=True)]
    gradients = [2 / rows * error for error in errors]
    share = "2" if rows == 1 else f"2/{rows}"
    error = Node(
        "error",
        _listed(errors),
        f"the loss squares it: {share} × error",
        [sum_of_products([(2 / rows, error)]) for error in errors],
    )
    prediction = Node(
        "prediction",
        _listed(moment.predictions),
        "error = prediction − label, so × 1",
        [sum_of_products([(gradient, 1)]) for gradient in gradients] if rows == 1 else [],
    )
    weights = [_weight(moment, i, gradients) for i in range(len(WEIGHTS))]
    title = "Backpropagation through the computational graph"
    return chain_rule(title, _listed([moment.loss]), [error, prediction], weights)


def _weight(moment: Moment, i: int, gradients: Sequence[float]) -> Node:
    inputs = [[*WEATHER[row], 1][i] for row in moment.rows]
    old = None if moment.leftovers is None else moment.leftovers[i]
    name, rule = ("bias", "× 1") if WEIGHTS[i] == "bias" else ("weight", f"× {WEIGHTS[i]}")
    if old is not None:
        rule += ", added to the old gradient"
    total = sum_of_products(list(zip(gradients, inputs, strict=True)), old, decimals=1)
    return Node(name, number(moment.old_weights[i], 5), rule, [total])


def _listed(values: Sequence[float]) -> str:
    return ", ".join(number(value, 2) for value in values)
