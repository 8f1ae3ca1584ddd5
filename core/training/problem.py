"""What a lesson hands to the training loop: a model, its data and a loss."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from core.training.history import Columns, Failure, Record

Batch = tuple[Tensor, Tensor]  # inputs and targets
LossFunction = Callable[[Tensor, Tensor], Tensor]


class Update(NamedTuple):
    loss: float
    lr: float
    predictions: Tensor
    targets: Tensor


class Problem(ABC):
    def __init__(self, model: nn.Module, loss_fn: LossFunction, training: Batch) -> None:
        self.model, self.loss_fn, self.training = model, loss_fn, training

    def batches(self, epoch: int) -> Iterable[Batch]:
        """By default, an epoch is one update on all the training data."""
        return [self.training]

    def observe(self, update: Update) -> Record:
        """What to record about an update, besides its loss and rate."""
        return {}

    def observe_optimizer(self, optimizer: torch.optim.Optimizer) -> Record:
        """What to record of the optimizer's state, just after each update."""
        return {}

    @abstractmethod
    def evaluate(self) -> Record:
        """What to record before training and after each epoch: "loss", unless `derive` adds it."""

    def derive(self, updates: Columns, epochs: Columns) -> None:  # noqa: B027
        """Add columns that follow from recorded ones. All rows at once is far quicker."""

    def watched_loss(self, scores: Record) -> float:
        """What a loss-driven scheduler reacts to, given the scores of the epoch just ended."""
        return float(scores["loss"])

    def explain_failure(self, update: int) -> Failure:
        return Failure(update, "the numbers grew too large for the computer to hold")

    def conclude(self) -> Record:
        """Facts about the finished run, such as the best loss that it could have reached."""
        return {}

    def state_dict(self) -> dict[str, Any]:
        """Whatever must be remembered between updates, since a run may move to another worker."""
        return {"model": self.model.state_dict()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.model.load_state_dict(state["model"])


class MiniBatches:
    """Deals out an epoch's rows in batches, and can be set aside in the middle of it."""

    def __init__(self, data: Batch, batch_size: int, order: Callable[[], Tensor]) -> None:
        # NumPy picks a few rows in a third of the time that PyTorch takes.
        self.inputs, self.targets = (part.numpy() for part in data)
        self.batch_size, self.order = batch_size, order
        self.epoch = -1
        self.rows = self.unseen = np.arange(0)  # of the latest batch, and of those still to come

    def of(self, epoch: int) -> Iterator[Batch]:
        if epoch != self.epoch:
            self.epoch, self.unseen = epoch, self.order().numpy()
        while len(self.unseen):
            self.rows, self.unseen = self.unseen[: self.batch_size], self.unseen[self.batch_size :]
            yield (
                torch.from_numpy(self.inputs.take(self.rows, axis=0)),
                torch.from_numpy(self.targets.take(self.rows, axis=0)),
            )

    def state_dict(self) -> dict[str, Any]:
        return {"epoch": self.epoch, "unseen": torch.tensor(self.unseen)}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.epoch, self.unseen = state["epoch"], state["unseen"].numpy()
