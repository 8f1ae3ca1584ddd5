"""Looks inside a network from its recorded weights, at many moments at once."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor

from core.lessons.boundary.model import ACTIVATIONS
from core.training.history import Array

# Beyond these sums, the activation's slope is under a twentieth of its steepest.
FLAT_BEYOND = {"tanh": 2.18, "sigmoid": 4.36}
NEARLY_ALL = 0.9


class Health(IntEnum):
    WORKING = 0
    DEAD = 1  # a ReLU that gives 0 for every training point
    SATURATED = 2  # on a flat end of its activation for nearly all of them


@dataclass(frozen=True)
class Network:
    """`weights` are always [moment, weight], in the order of the model's `parameters()`."""

    sizes: tuple[int, ...]  # the features, each hidden layer's units, and the one score
    activation: str

    @property
    def is_linear(self) -> bool:
        return len(self.sizes) == 2 or self.activation == "linear"

    def layers(self, weights: Array) -> list[tuple[Tensor, Tensor]]:
        """Each layer's weights as [moment, unit, input], and its biases as [moment, unit, 1]."""
        rest, layers = torch.tensor(weights), []
        for inputs, units in pairwise(self.sizes):
            matrix, bias, rest = rest.tensor_split([units * inputs, units * (inputs + 1)], dim=1)
            layers.append((matrix.reshape(-1, units, inputs), bias.reshape(-1, units, 1)))
        return layers

    def activate(self, sums: Tensor) -> Tensor:
        outputs: Tensor = ACTIVATIONS[self.activation]()(sums)
        return outputs

    def sums(self, weights: Array, inputs: Tensor) -> list[Tensor]:
        """Each layer before its activation, as [moment, unit, point]. The last is the score."""
        sums: list[Tensor] = []
        for matrix, bias in self.layers(weights):
            arriving = self.activate(sums[-1]) if sums else inputs.T.expand(len(weights), -1, -1)
            sums.append(torch.baddbmm(bias, matrix, arriving))
        return sums

    def health(self, weights: Array, inputs: Tensor) -> Array:
        """A `Health` for each [moment, hidden unit], given the training points."""
        layers = [np.zeros((len(weights), 0), dtype=int)]
        for sums in self.sums(weights, inputs)[:-1]:
            if self.activation == "relu":
                layers.append(np.where(sums.amax(dim=2) <= 0, Health.DEAD, Health.WORKING))
            else:
                is_flat = np.abs(sums.numpy()) > FLAT_BEYOND.get(self.activation, np.inf)
                is_saturated = is_flat.mean(axis=2) >= NEARLY_ALL
                layers.append(np.where(is_saturated, Health.SATURATED, Health.WORKING))
        return np.concatenate(layers, axis=1)
