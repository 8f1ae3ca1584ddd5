"""Tell blue points from orange ones with a small network."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

Array = NDArray[np.float64]

EDGE = 4  # the plane reaches this far from its centre
ACTIVATIONS = {"tanh": nn.Tanh, "relu": nn.ReLU, "sigmoid": nn.Sigmoid, "linear": nn.Identity}
FEATURES: dict[str, Callable[[Array, Array], Array]] = {
    "x": lambda x, y: x,
    "y": lambda x, y: y,
    "x2": lambda x, y: x**2,
    "y2": lambda x, y: y**2,
    "xy": lambda x, y: x * y,
    "sin_x": lambda x, y: np.sin(x),
    "sin_y": lambda x, y: np.sin(y),
}


# A data set places each point from its side (1 for blue, -1 for orange) and from two random
# numbers between 0 and 1.
def blobs(side: Array, along: Array, across: Array) -> tuple[Array, Array]:
    radius, angle = 0.6 * np.sqrt(-2 * np.log(1 - across)), 2 * np.pi * along
    return 1.6 * side + radius * np.cos(angle), 1.6 * side + radius * np.sin(angle)


def circle(side: Array, along: Array, across: Array) -> tuple[Array, Array]:
    radius, angle = np.where(side > 0, 1.6 * np.sqrt(across), 2.6 + across), 2 * np.pi * along
    return radius * np.cos(angle), radius * np.sin(angle)


def xor(side: Array, along: Array, across: Array) -> tuple[Array, Array]:
    half = np.where(along < 0.5, -1, 1)
    return half * (0.3 + 3.3 * (2 * along % 1)), half * side * (0.3 + 3.3 * across)


def moons(side: Array, along: Array, across: Array) -> tuple[Array, Array]:
    radius, angle = 2 + 0.5 * across, np.pi * along
    return side * (radius * np.cos(angle) - 1.1), side * (radius * np.sin(angle) - 0.6)


def spiral(side: Array, along: Array, across: Array) -> tuple[Array, Array]:
    radius, angle = 0.3 + 3.3 * along, 3 * np.pi * along
    return side * radius * np.cos(angle), side * radius * np.sin(angle)


DATASETS = {"blobs": blobs, "circle": circle, "xor": xor, "moons": moons, "spiral": spiral}


def make_points(
    dataset: str,
    points: int,
    noise: float,
    data_seed: int,
    added: Sequence[tuple[float, float, int]],
    removed: Sequence[int],
) -> dict[str, Array]:
    """A row for each point: x, y, its label (1 is blue, 0 orange) and its number."""
    draw, numbers = np.random.RandomState(data_seed), np.arange(points)
    labels = numbers % 2
    places = np.stack(DATASETS[dataset](2.0 * labels - 1, *draw.rand(points, 2).T), axis=1)
    places = np.clip(places + draw.normal(0, noise, places.shape), -EDGE, EDGE)
    table = np.column_stack([places, labels, numbers])
    is_kept, is_held_out = ~np.isin(numbers, removed), numbers % 4 >= 2
    by_hand = [(x, y, label, points + i) for i, (x, y, label) in enumerate(added)]
    return {
        "training": np.vstack([table[is_kept & ~is_held_out], *by_hand]),
        "validation": table[is_kept & is_held_out],
    }


def to_inputs(x: Array, y: Array, features: Sequence[str]) -> Tensor:
    columns = [FEATURES[name](x, y) for name in features]
    return torch.tensor(np.stack(columns, axis=1), dtype=torch.float32)


def make_data(table: Array, features: Sequence[str]) -> tuple[Tensor, Tensor]:
    # Labels are a column, like the scores: a flat row would broadcast against them.
    labels = torch.tensor(table[:, 2:3], dtype=torch.float32)
    return to_inputs(table[:, 0], table[:, 1], features), labels


def make_model(
    inputs: int, widths: Sequence[int], activation: str, init_scale: float, seed: int
) -> nn.Sequential:
    """It gives a point one score: above 0 means blue."""
    torch.manual_seed(seed)
    model = nn.Sequential()
    for fan_in, fan_out in pairwise([inputs, *widths, 1]):
        model.extend([nn.Linear(fan_in, fan_out), ACTIVATIONS[activation]()])
    del model[-1]  # the loss takes the raw score
    with torch.no_grad():
        for weights in model.parameters():
            weights.mul_(init_scale)
    return model


cross_entropy = nn.functional.binary_cross_entropy_with_logits


def make_loss(
    model: nn.Sequential, penalty: str, strength: float
) -> Callable[[Tensor, Tensor], Tensor]:
    if penalty == "none":
        return cross_entropy
    layers = [layer for layer in model if isinstance(layer, nn.Linear)]

    def penalised(scores: Tensor, labels: Tensor) -> Tensor:
        weights = torch.cat([layer.weight.flatten() for layer in layers])
        sizes = weights.abs() if penalty == "l1" else weights.square()
        return cross_entropy(scores, labels) + strength * sizes.sum()

    return penalised


def accuracy(scores: Tensor, labels: Tensor) -> float:
    return float(np.mean((scores.numpy() > 0) == labels.numpy()))
