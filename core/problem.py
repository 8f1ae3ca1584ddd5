"""What a lesson hands to the training loop: a model, its data and a loss."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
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
        self.rows = self.unseen = np.arange(0)

    def order(self, epoch: int) -> Tensor:
        """The rows that this epoch visits."""
        return torch.arange(len(self.training.targets))

    def prepare(self, inputs: Tensor) -> Tensor:
        """Turn inputs as they are stored into what the model takes."""
        return inputs

    def batches(self, epoch: int) -> Iterator[tuple[Tensor, Tensor]]:
        """The epoch's batches, from where they left off if the run was set aside."""
        if epoch != self.epoch:
            self.epoch, self.unseen = epoch, self.order(epoch).numpy()
        # NumPy picks a few rows in a third of the time that PyTorch takes.
        inputs, targets = self.training.inputs.numpy(), self.training.targets.numpy()
        while len(self.unseen):
            self.rows, self.unseen = self.unseen[: self.batch_size], self.unseen[self.batch_size :]
            batch = torch.from_numpy(inputs.take(self.rows, axis=0))
            yield self.prepare(batch), torch.from_numpy(targets.take(self.rows, axis=0))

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
            "position": (self.epoch, torch.tensor(self.unseen)),
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.model.load_state_dict(state["model"])
        self.generator.set_state(state["generator"])
        self.epoch, self.unseen = state["position"][0], state["position"][1].numpy()
