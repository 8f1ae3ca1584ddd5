"""The chain rule for the weight and the point that were clicked, at the frame on screen."""

from core.formatting import number
from core.lessons.boundary.backpropagation import (
    Backward,
    Weight,
    autograd_gradient,
    backpropagate,
    penalty_gradient,
)
from core.lessons.boundary.settings import BoundarySettings
from core.training.history import Array
from ui.charts.arithmetic import checked
from ui.charts.chain_rule import Node, chain_rule, sum_of_products
from ui.charts.parts import Json
from ui.lessons.boundary.frames import Frames
from ui.lessons.boundary.picture import FEATURE_LABELS


def explanation(settings: BoundarySettings, frame: Frames, weight: Weight, point: Array) -> Json:
    """The graph, and for the diagram, the gradient at each unit's sum."""
    backward = backpropagate(settings, frame.weights[0], point)
    nodes = [_score(backward)]
    if weight.layer < len(settings.hidden_widths):
        nodes += _unit(settings, backward, weight)
    colour = "Blue" if backward.label else "Orange"
    place = f"({number(point[0], 1)}, {number(point[1], 1)})"
    title = f"{colour} {place}, update {frame.updates[0]:,}"
    autograd = autograd_gradient(settings, frame.weights[0], point, weight)
    remark = f"Autograd gives {number(autograd)}. An update takes the mean over its batch."
    leaf = _weight(settings, backward, weight)
    return {
        "markup": chain_rule(title, number(backward.loss), nodes, [leaf], remark),
        "gradients": [list(map(number, layer.sum_gradients)) for layer in backward.layers],
    }


def _score(backward: Backward) -> Node:
    label = backward.label
    (chance,), error = checked(lambda p: p - label, [backward.chance], backward.chance - label)
    score = number(backward.layers[-1].sums[0])
    return Node("score", score, "chance of blue − label", [f"{chance} − {label} = {error}"])


def _unit(settings: BoundarySettings, backward: Backward, weight: Weight) -> list[Node]:
    layer, after = backward.layers[weight.layer : weight.layer + 2]
    unit = weight.unit
    paths = list(zip(after.sum_gradients, after.matrix[:, unit], strict=True))
    rule = "× the unit's weight to the score"
    if after is not backward.layers[-1]:
        rule = "next layer's gradients × weights"
    bend = [(layer.output_gradients[unit], layer.slopes[unit])]
    activation = "ReLU" if settings.activation == "relu" else settings.activation
    return [
        Node("output", number(layer.outputs[unit]), rule, [sum_of_products(paths)]),
        Node(
            "sum",
            number(layer.sums[unit]),
            f"× the slope of {activation}",
            [sum_of_products(bend)],
        ),
    ]


def _weight(settings: BoundarySettings, backward: Backward, weight: Weight) -> Node:
    layer = backward.layers[weight.layer]
    value = layer.matrix[weight.unit, weight.source]
    rule = "× its input"
    if weight.layer == 0:
        rule += f", {FEATURE_LABELS[settings.feature_names[weight.source]]}"
    penalty = penalty_gradient(settings, value) if settings.is_penalised else None
    if penalty is not None:
        rule += ", added to the penalty's gradient"
    product = [(layer.sum_gradients[weight.unit], layer.inputs[weight.source])]
    return Node("weight", number(value), rule, [sum_of_products(product, penalty)])
