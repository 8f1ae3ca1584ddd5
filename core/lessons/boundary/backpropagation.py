"""What `loss.backward()` does, written out by hand for one point."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from core.lessons.boundary.model import make_data, make_loss
from core.lessons.boundary.settings import BoundarySettings
from core.training.history import Array

# Each activation's slope, from its own output.
SLOPES: dict[str, Callable[[Array], Array]] = {
    "tanh": lambda output: 1 - output**2,
    "sigmoid": lambda output: output * (1 - output),
    "relu": lambda output: np.where(output > 0, 1.0, 0.0),
    "linear": np.ones_like,
}


class Weight(NamedTuple):
    layer: int
    unit: int
    source: int  # the feature, or the unit of the layer before, that it multiplies


@dataclass(frozen=True)
class Layer:
    matrix: Array
    inputs: Array
    sums: Array
    outputs: Array
    output_gradients: Array
    slopes: Array

    @property
    def sum_gradients(self) -> Array:
        gradients: Array = self.output_gradients * self.slopes
        return gradients


@dataclass(frozen=True)
class Backward:
    """The last layer is the score, which has no activation."""

    label: int
    chance: float  # of blue
    loss: float
    layers: list[Layer]

    def gradient(self, weight: Weight) -> float:
        layer = self.layers[weight.layer]
        return float(layer.sum_gradients[weight.unit] * layer.inputs[weight.source])


def backpropagate(settings: BoundarySettings, weights: Array, point: Array) -> Backward:
    """`point` is a row of the training table."""
    network, label = settings.network, int(point[2])
    features = make_data(point[None], settings.feature_names)[0].double()
    moment = weights[None].astype(float)
    matrices = [matrix[0].numpy() for matrix, _ in network.layers(moment)]
    *hidden, score = (sums.ravel() for sums in network.sums(moment, features))
    values = [features[0].numpy(), *(network.activate(sums).numpy() for sums in hidden)]
    chance = score.sigmoid().item()

    error = np.array([chance - label])
    layers = [Layer(matrices[-1], values[-1], score.numpy(), score.numpy(), error, np.ones(1))]
    for i in reversed(range(len(hidden))):
        after, outputs = layers[0], values[i + 1]
        arriving = after.sum_gradients @ after.matrix
        slopes = SLOPES[settings.activation](outputs)
        layers.insert(
            0, Layer(matrices[i], values[i], hidden[i].numpy(), outputs, arriving, slopes)
        )
    loss = float(np.logaddexp(0, -score.item() if label else score.item()))
    return Backward(label, chance, loss, layers)


def penalty_gradient(settings: BoundarySettings, value: float) -> float:
    slopes = {"none": 0, "l1": np.sign(value), "l2": 2 * value}
    return float(settings.strength * slopes[settings.penalty])


def autograd_gradient(
    settings: BoundarySettings, weights: Array, point: Array, weight: Weight
) -> float:
    """From the lesson's own model and loss."""
    model = settings.model_factory().double()
    nn.utils.vector_to_parameters(torch.tensor(weights).double(), model.parameters())
    inputs, labels = make_data(point[None], settings.feature_names)
    loss_fn = make_loss(model, settings.penalty, settings.strength)
    loss_fn(model(inputs.double()), labels.double()).backward()
    gradients = model.get_parameter(f"{2 * weight.layer}.weight").grad
    assert gradients is not None
    return gradients[weight.unit, weight.source].item()
