"""What a lesson hands to the training loop: a model, its data and a loss."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from core.history import Failure, Record


class Examples(NamedTuple):
    inputs: Tensor
    targets: Tensor


class Update(NamedTuple):
    loss: float
    lr: float
    predictions: Tensor
    targets: Tensor


class Problem(ABC):
    model: nn.Module
    loss_fn: Callable[[Tensor, Tensor], Tensor]
    training: Examples
    batch_size: int = 1
    watched: str = "loss"  # the score that a loss-driven scheduler reacts to

    def __init__(self, seed: int = 0) -> None:
        # PyTorch's global generator would be shared with every other run in this process.
        self.generator = torch.Generator().manual_seed(seed)
        self.epoch = -1
        self.rows = self.unseen = torch.arange(0)

    def order(self, epoch: int) -> Tensor:
        """The rows that this epoch visits."""
        return torch.arange(len(self.training.targets))

    def take(self, rows: Tensor) -> Examples:
        inputs, targets = self.training
        return Examples(inputs.index_select(0, rows), targets.index_select(0, rows))

    def batches(self, epoch: int) -> Iterator[Examples]:
        """The epoch's batches, from where they left off if the run was set aside."""
        if epoch != self.epoch:
            self.epoch, self.unseen = epoch, self.order(epoch)
        while self.unseen.numel():
            self.rows, self.unseen = self.unseen[: self.batch_size], self.unseen[self.batch_size :]
            yield self.take(self.rows)

    def observe(self, update: Update) -> Record:
        """What to record about an update, besides its loss and rate."""
        return {}

    @abstractmethod
    def evaluate(self) -> Record:
        """What to record before training and after each epoch. It includes "loss"."""

    def explain_failure(self, update: int) -> Failure:
        return Failure(update, "the numbers grew too large for the computer to hold")

    def conclude(self) -> Record:
        """Facts about the finished run, such as the best loss that it could have reached."""
        return {}

    def state_dict(self) -> dict[str, Any]:
        return {
            "model": self.model.state_dict(),
            "generator": self.generator.get_state(),
            "position": (self.epoch, self.unseen.clone()),
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.model.load_state_dict(state["model"])
        self.generator.set_state(state["generator"])
        self.epoch, self.unseen = state["position"]
