"""Tell three species of iris apart with a very small network."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

TEST_FLOWERS = 20
ACTIVATIONS = {"sigmoid": nn.Sigmoid, "tanh": nn.Tanh, "relu": nn.ReLU}


def make_data(path: str, split_seed: int) -> dict[str, tuple[Tensor, Tensor]]:
    """Four measurements in centimetres, and the number of the species."""
    table = np.loadtxt(path, delimiter=",", skiprows=1, dtype=str)
    measurements = torch.tensor(table[:, :4].astype("float32"))
    species = torch.tensor(np.unique(table[:, 4], return_inverse=True)[1])
    rows = np.random.RandomState(split_seed).permutation(len(table))
    test, training = rows[:TEST_FLOWERS], rows[TEST_FLOWERS:]
    return {
        "training": (measurements[training], species[training]),
        "test": (measurements[test], species[test]),
    }


def make_model(
    hidden: int, layers: int, activation: str, bias: bool, loss: str, seed: int
) -> nn.Sequential:
    draw, model = np.random.RandomState(seed), nn.Sequential()
    for fan_in, fan_out in pairwise([4, *[hidden] * layers, 3]):
        layer = nn.Linear(fan_in, fan_out, bias=bias)
        with torch.no_grad():
            layer.weight.copy_(torch.tensor(draw.normal(0, 0.5, (fan_in, fan_out)).T))
            if bias:
                layer.bias.zero_()
        model.extend([layer, ACTIVATIONS[activation]()])
    # What follows the last layer depends on the loss: cross-entropy takes raw scores.
    del model[-1]
    if loss == "mse":
        model.append(nn.Sigmoid())
    return model


def half_squared_error(outputs: Tensor, species: Tensor) -> Tensor:
    return nn.functional.mse_loss(outputs, nn.functional.one_hot(species, 3).float()) / 2


def make_loss(loss: str) -> Callable[[Tensor, Tensor], Tensor]:
    return half_squared_error if loss == "mse" else nn.functional.cross_entropy
