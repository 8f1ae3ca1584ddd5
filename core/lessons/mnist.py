"""Read handwritten digits with a 784–128–10 network."""

import math
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from core import datasets
from core.fields import Choice, Number, setting
from core.history import Record
from core.lesson import Lesson
from core.network import (
    NetworkProblem,
    NetworkSettings,
    hidden_layers,
    hidden_width,
    relu_network,
    rows_per_update,
)
from core.problem import Examples, Update
from core.settings import Settings, learning_rate, random_seed, run_length

IMAGES = 60_000


@dataclass(frozen=True, kw_only=True)
class MnistSettings(NetworkSettings):
    lr: float = learning_rate(0.001, low=1e-7, high=100)
    optimizer: str = setting("adam", Settings.kinds()["optimizer"])
    epochs: int = run_length(5, 200, "An epoch is one pass over all the training images.")
    batch_size: int = rows_per_update(32, 4096)
    hidden: int = hidden_width(128, 1024)
    layers: int = hidden_layers(1)
    dropout: float = setting(
        0.0,
        Number(
            "Dropout",
            "The share of hidden units switched off at random in each update, against memorising.",
            0,
            0.9,
            slider="linear",
        ),
    )
    validation: float = setting(
        0.1,
        Number(
            "Validation share",
            "The share of the 60,000 images that is held back to check on the network.",
            0.01,
            0.5,
            slider="linear",
        ),
    )
    train_size: int | None = setting(
        None,
        Number(
            "Training images",
            "How many of the images that are not held back the network learns from.",
            10,
            lambda s: s.first_validation_row,
            whole=True,
            slider="log",
            automatic=lambda s: s.first_validation_row,
        ),
    )
    order: str = setting(
        "shuffled",
        Choice(
            "Order",
            "The order in which each epoch visits the images. The file's own is already mixed.",
            {"shuffled": "Shuffled", "given": "As in the file", "sorted": "Sorted by label"},
        ),
    )
    seed: int = random_seed(0, "Fixes the starting weights, the shuffling and the dropout.")

    @property
    def first_validation_row(self) -> int:
        return IMAGES - round(IMAGES * self.validation)

    @property
    def widths(self) -> list[int]:
        return [784, *[self.hidden] * self.layers, 10]

    @property
    def training_rows(self) -> int:
        return int(self.value("train_size"))

    @property
    def updates_per_epoch(self) -> int:
        return math.ceil(self.training_rows / self.batch_size)

    @property
    def good_rates(self) -> tuple[float, float]:
        return 0.1, 0.001

    def problem(self) -> "MnistProblem":
        return MnistProblem(self)


class MnistProblem(NetworkProblem):
    """An epoch's training scores are averages over its batches, which saves a second pass."""

    validation: Examples

    def __init__(self, settings: MnistSettings) -> None:
        super().__init__(settings.seed)
        images, labels = datasets.mnist("train")
        size, held_back = settings.training_rows, settings.first_validation_row
        self.training = Examples(images[:size], labels[:size])
        self.validation = Examples(images[held_back:], labels[held_back:])
        self.model = relu_network(settings.widths, self.generator, settings.dropout)
        self.loss_fn = nn.functional.cross_entropy
        self.batch_size = settings.batch_size
        self.ordering = settings.order
        self.tally = Tally()

    def test_set(self) -> Examples:
        return datasets.mnist("t10k")

    def prepare(self, inputs: Tensor) -> Tensor:
        return inputs.float().div_(255)

    def order(self, epoch: int) -> Tensor:
        labels = self.training.targets
        if self.ordering == "shuffled":
            return torch.randperm(len(labels), generator=self.generator)
        if self.ordering == "sorted":
            return labels.argsort(stable=True)
        return super().order(epoch)

    def observe(self, update: Update) -> Record:
        self.tally.add(update)
        return {}

    def evaluate(self) -> Record:
        tally, self.tally = self.tally, Tally()
        if not tally.rows:
            # Before the first epoch there are no batches to average, so a sample stands in.
            sample = Examples(*(part[:1000] for part in self.training))
            return self.score(sample) | self.validation_scores()
        return tally.scores() | self.validation_scores()

    def state_dict(self) -> dict[str, Any]:
        self.tally.mark()
        return super().state_dict() | {"tally": self.tally}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        super().load_state_dict(state)
        self.tally = state["tally"]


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
        return {"loss": self.loss / self.rows, "accuracy": self.correct / self.rows}


MNIST = Lesson(
    name="mnist",
    title="MNIST",
    question="Can a network learn to read digits that it has never seen?",
    presets={
        "First network": MnistSettings(),
        "Plain SGD": MnistSettings(optimizer="sgd"),
        "Overfitting": MnistSettings(train_size=1000, epochs=100),
        "No shuffling": MnistSettings(order="sorted"),
        "Rate too high": MnistSettings(lr=1, epochs=1),
    },
    headlines={
        "Training loss": "loss",
        "Training accuracy": "accuracy",
        "Validation accuracy": "validation_accuracy",
    },
    comparisons={
        "Three orders of the images": tuple(
            MnistSettings(order=order) for order in ("shuffled", "given", "sorted")
        )
    },
)
