"""What is recorded of an MNIST run."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from core.data import mnist
from core.lessons.mnist.glimpses import glimpse, is_due
from core.lessons.mnist.model import loss_fn, order_rows, to_inputs
from core.lessons.mnist.shifts import accuracy_when_moved
from core.steps import finish
from core.training.baselines import label_facts
from core.training.history import Record
from core.training.network import NetworkProblem
from core.training.problem import Batch, MiniBatches, Update

FIRST_SAMPLE = 1000
IMAGES_AVERAGED = 5000
DIGITS = 10
PIXELS_MOVED = 3  # for the tasks on moved digits


class MnistProblem(NetworkProblem):
    """An epoch's training scores are averages over its batches, which saves a second pass."""

    validation: Batch

    def __init__(
        self, model: nn.Module, data: dict[str, Batch], batch_size: int, order: str
    ) -> None:
        super().__init__(model, loss_fn, data["training"])
        self.validation = data["validation"]
        _, labels = self.training
        self.mini_batches = MiniBatches(
            self.training, batch_size, partial(order_rows, labels, order)
        )
        self.tally = Tally()
        self.updates_done, self.updates_per_epoch = 0, math.ceil(len(labels) / batch_size)

    def test_set(self) -> Batch:
        return mnist("t10k")

    def prepare(self, inputs: Tensor) -> Tensor:
        return to_inputs(inputs)

    def batches(self, epoch: int) -> Iterator[Batch]:
        for images, labels in self.mini_batches.of(epoch):
            yield to_inputs(images), labels

    def observe(self, update: Update) -> Record:
        self.tally.add(update)
        self.updates_done += 1
        is_wanted = is_due(self.updates_done, self.updates_per_epoch)
        return {"glimpse": glimpse(self.model) if is_wanted else None}

    def evaluate(self) -> Record:
        tally, self.tally = self.tally, Tally()
        if tally.rows:
            return tally.scores() | self.validation_scores()
        # Before the first epoch there are no batches to average, so a sample stands in.
        images, labels = (part[:FIRST_SAMPLE] for part in self.training)
        scores = self.score((images, labels)) | {"rows_scored": len(labels)}
        return scores | self.validation_scores()

    def conclude(self) -> Record:
        return label_facts(self, DIGITS) | {
            "linear_accuracy": self._nearest_mean_accuracy(),
            "moved_accuracy": finish(accuracy_when_moved(self, PIXELS_MOVED)),
            "weight_count": sum(weight.numel() for weight in self.model.parameters()),
        }

    def _nearest_mean_accuracy(self) -> float:
        """Of a linear model that needs no training: it answers the nearest mean image's digit."""
        images, labels = (part[:IMAGES_AVERAGED] for part in self.training)
        digits = labels.unique()
        means = torch.stack([to_inputs(images[labels == digit]).mean(dim=0) for digit in digits])
        images, labels = self.validation
        answers = digits[torch.cdist(to_inputs(images), means).argmin(dim=1)]
        return int((answers == labels).sum()) / len(labels)

    def state_dict(self) -> dict[str, Any]:
        self.tally.mark()
        return super().state_dict() | {
            "batches": self.mini_batches.state_dict(),
            "tally": self.tally,
            "updates_done": self.updates_done,
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        super().load_state_dict(state)
        self.mini_batches.load_state_dict(state["batches"])
        self.tally, self.updates_done = state["tally"], state["updates_done"]


class Tally:
    """Sums over an epoch. Each batch counts by its size, since the last one may be short."""

    def __init__(self) -> None:
        self.rows, self.loss, self.correct = 0, 0.0, 0
        self.unmarked: list[tuple[Tensor, Tensor]] = []

    def add(self, update: Update) -> None:
        size = update.targets.shape[0]
        self.rows += size
        self.loss += update.loss * size
        self.unmarked.append((update.predictions.detach(), update.targets))

    def mark(self) -> None:
        """Count the right answers of many batches at once, which is far quicker."""
        if self.unmarked:
            predictions, labels = (torch.cat(part) for part in zip(*self.unmarked, strict=True))
            self.correct += int((predictions.argmax(dim=1) == labels).sum())
            self.unmarked = []

    def scores(self) -> Record:
        self.mark()
        return {
            "loss": self.loss / self.rows,
            "accuracy": self.correct / self.rows,
            "rows_scored": self.rows,
        }
