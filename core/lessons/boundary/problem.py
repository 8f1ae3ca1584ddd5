"""What is recorded of a run: its scores, and at a few moments of each epoch, its weights."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import nn

from core.lessons.boundary import yardsticks
from core.lessons.boundary.model import accuracy, cross_entropy
from core.lessons.boundary.network import Network
from core.training.history import Array, Record
from core.training.problem import Batch, LossFunction, MiniBatches, Problem, Update


class BoundaryProblem(Problem):
    def __init__(
        self,
        model: nn.Sequential,
        loss_fn: LossFunction,
        data: dict[str, Batch],
        network: Network,
        batch_size: int,
        recorded_updates: list[int],
    ) -> None:
        super().__init__(model, loss_fn, data["training"])
        self.validation, self.network = data["validation"], network
        self.recorded_updates = recorded_updates
        shuffle = partial(torch.randperm, len(self.training[1]))
        self.mini_batches = MiniBatches(self.training, batch_size, shuffle)
        self.matrices = [layer.weight for layer in model if isinstance(layer, nn.Linear)]
        # These share the parameters' memory, so they follow every update.
        self.views = [part.detach().numpy().reshape(-1) for part in model.parameters()]
        self.updates_done = 0  # in this epoch, like the next two
        self.weights: list[Array] = []
        self.gradient_sizes: list[list[float]] = []

    def batches(self, epoch: int) -> Iterator[Batch]:
        return self.mini_batches.of(epoch)

    def observe(self, update: Update) -> Record:
        self.updates_done += 1
        if self.updates_done in self.recorded_updates:
            self.weights.append(np.concatenate(self.views))
            self.gradient_sizes.append([_gradient_size(matrix) for matrix in self.matrices])
        return {}

    @torch.no_grad()
    def evaluate(self) -> Record:
        """Losses are without the penalty, so that any two runs can be compared."""
        untrained = [np.concatenate(self.views)] * len(self.recorded_updates)
        record: Record = {
            "weights": np.array(self.weights or untrained),
            "gradient_sizes": np.mean(self.gradient_sizes or [[0] * len(self.matrices)], axis=0),
        }
        self.updates_done, self.weights, self.gradient_sizes = 0, [], []
        for prefix, (inputs, labels) in (("", self.training), ("validation_", self.validation)):
            scores = self.model(inputs)
            record[f"{prefix}loss"] = cross_entropy(scores, labels).item()
            record[f"{prefix}accuracy"] = accuracy(scores, labels)
        return record

    def conclude(self) -> Record:
        with torch.no_grad():
            scores = self.model(self.validation[0])
        health = self.network.health(np.concatenate(self.views)[None], self.training[0])
        return yardsticks.facts(self.training, self.validation, scores) | {"health": health[0]}

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {
            "batches": self.mini_batches.state_dict(),
            "updates_done": self.updates_done,
            "weights": [torch.from_numpy(weights) for weights in self.weights],
            "gradient_sizes": self.gradient_sizes,
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        super().load_state_dict(state)
        self.mini_batches.load_state_dict(state["batches"])
        self.updates_done, self.gradient_sizes = state["updates_done"], state["gradient_sizes"]
        self.weights = [weights.numpy() for weights in state["weights"]]


def _gradient_size(matrix: torch.Tensor) -> float:
    """The root of the mean square, so that layers of any width can be compared."""
    assert matrix.grad is not None
    gradient = matrix.grad.numpy()
    return math.sqrt(np.vdot(gradient, gradient) / gradient.size)
