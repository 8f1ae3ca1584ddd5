"""The settings that every lesson has. A run depends on its settings and on nothing else."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Self, TypeVar

from torch import Tensor

from core.settings.base import Settings
from core.settings.fields import LINEAR, LOG, NEAR_ONE, Choice, Number, Slider, Text, setting
from core.training.optimizers import OPTIMIZERS
from core.training.problem import Problem
from core.training.rate_changes import read_changes
from core.training.schedulers import SCHEDULERS

MOST_EPOCHS = 200_000
WITHIN_THE_RUN = Slider("linear", high=lambda s: max(s.length, 2))
SCHEDULER_SETTINGS = {name for entry in SCHEDULERS.values() for name in entry.settings}
OPTIMIZER_SETTINGS = {name for entry in OPTIMIZERS.values() for name in entry.settings}

S = TypeVar("S", bound="RunSettings")


def learning_rate(default: float, low: float = 1e-6, high: float = 10) -> Any:
    meaning = "The stride: each update moves the weights by this much of the gradient."
    return setting(default, Number("Learning rate", meaning, low, high, slider=LOG))


def run_length(default: int, high: int, meaning: str, label: str = "Epochs") -> Any:
    return setting(default, Number(label, meaning, 1, high, whole=True, slider=LOG))


def random_seed(default: int, meaning: str, label: str = "Seed", **more: Any) -> Any:
    return setting(default, Number(label, meaning, 0, 2**32 - 1, whole=True, **more))


@dataclass(frozen=True, kw_only=True)
class RunSettings(Settings, ABC):
    length_setting: ClassVar[str] = "epochs"  # the setting that says how long the run is
    epoch_name: ClassVar[str] = "epoch"
    update_name: ClassVar[str] = "update"
    loss_name: ClassVar[str] = "training loss"
    private: ClassVar[bool] = False  # whether the run holds one visitor's own data

    lr: float = learning_rate(0.1)
    scheduler: str = setting(
        "constant",
        Choice(
            "Scheduler",
            "A rule that changes the learning rate while training goes on.",
            {name: entry.label for name, entry in SCHEDULERS.items()},
        ),
    )
    drop_at: int | None = setting(
        None,
        Number(
            "Drop at",
            "The first epoch or step at the low rate, counted from 0.",
            0,
            MOST_EPOCHS,
            whole=True,
            slider=WITHIN_THE_RUN,
            automatic=lambda s: max(1, s.length // 3),
        ),
    )
    final_lr: float | None = setting(
        None,
        Number(
            "Rate after the drop",
            "The learning rate from the drop on.",
            1e-12,
            100,
            slider=Slider("log", low=1e-8, high=10),
            automatic=lambda s: float(f"{s.lr / 100:.12g}"),
        ),
    )
    every: int | None = setting(
        None,
        Number(
            "Cut every",
            "The number of epochs or steps from one cut of the rate to the next.",
            1,
            MOST_EPOCHS,
            whole=True,
            slider=WITHIN_THE_RUN,
            automatic=lambda s: math.ceil(s.length / 3),
        ),
    )
    patience: int | None = setting(
        None,
        Number(
            "Patience",
            "The number of epochs or steps without a new best loss that pass before a cut.",
            0,
            MOST_EPOCHS,
            whole=True,
            slider=WITHIN_THE_RUN,
            automatic=lambda s: max(1, s.length // 10),
        ),
    )
    factor: float = setting(
        0.1,
        Number("Cut factor", "Each cut multiplies the rate by this.", 0.001, 0.999, slider=LINEAR),
    )
    decay: float | None = setting(
        None,
        Number(
            "Decay",
            "Each epoch or step multiplies the rate by this. Unless set, the rate ends near 1%.",
            0.001,
            1,
            slider=NEAR_ONE,
            automatic=lambda s: round(0.01 ** (1 / s.length), 6),
        ),
    )
    warmup: float | None = setting(
        None,
        Number(
            "Warm-up share",
            "The share of the run in which the rate climbs to its peak.",
            0.01,
            0.9,
            slider=LINEAR,
            automatic=lambda s: 0.3 if s.scheduler == "one_cycle" else 0.1,
        ),
    )
    changes: str = setting(
        "",
        Text(
            "Rate changes",
            "Each is an update, counted from 0, and the rate from there on: 40:0.01,70:0.001.",
            read_changes,
        ),
    )
    optimizer: str = setting(
        "sgd",
        Choice(
            "Optimizer",
            "The rule that turns gradients into an update of the weights.",
            {name: entry.label for name, entry in OPTIMIZERS.items()},
        ),
    )
    momentum: float = setting(
        0.9,
        Number(
            "β",
            "Momentum: the share of the last move that carries on.",
            0.01,
            0.999,
            slider=NEAR_ONE,
        ),
    )
    initial_sum: float = setting(
        0.0,
        Number(
            "Initial sum",
            "Where the sum of squared gradients starts. More makes the first steps gentler.",
            0,
            100,
            slider=LOG,
        ),
    )
    beta1: float = setting(
        0.9,
        Number(
            "β₁",
            "Direction memory: how long past gradients are remembered.",
            0,
            0.999,
            slider=NEAR_ONE,
        ),
    )
    beta2: float | None = setting(
        None,
        Number(
            "β₂",
            "Size memory: how long the sizes of past gradients are remembered.",
            0,
            0.9999,
            slider=NEAR_ONE,
            automatic=lambda s: 0.99 if s.optimizer == "rmsprop" else 0.999,
        ),
    )
    weight_decay: float | None = setting(
        None,
        Number(
            "Weight decay",
            "Pulls every weight towards zero at each update, which discourages memorising.",
            0,
            10,
            slider=LOG,
            automatic=lambda s: 0.01 if s.optimizer == "adamw" else 0.0,
        ),
    )

    @abstractmethod
    def problem(self) -> Problem:
        """Build the model, data and loss that these settings describe."""

    @property
    @abstractmethod
    def model_factory(self) -> partial[Any]:
        """The lesson's `make_model` with its arguments, all given by name."""

    @property
    @abstractmethod
    def blank_sample(self) -> Tensor:
        """A batch of one input, which is passed through the model to find out its cost."""

    @property
    @abstractmethod
    def good_rates(self) -> tuple[float, float]:
        """Rates that suit this problem: one for plain SGD, and one for Adam and its kin."""

    @property
    def suitable_rate(self) -> float:
        entry, (sgd_rate, adam_rate) = OPTIMIZERS[self.optimizer], self.good_rates
        rates = {"sgd_rate": sgd_rate, "adam_rate": adam_rate}
        rate = entry.suitable_rate(rates | self.values(entry.settings))
        return self.adjusted({"lr": f"{rate:.2g}"})[0].lr

    @property
    def optimizer_arguments(self) -> dict[str, Any]:
        entry = OPTIMIZERS[self.optimizer]
        arguments = {"lr": self.lr, **entry.arguments(self.values(entry.settings))}
        if self.uses("weight_decay") and self.value("weight_decay"):
            arguments["weight_decay"] = self.value("weight_decay")
        return arguments

    @property
    def scheduler_arguments(self) -> dict[str, Any]:
        entry = SCHEDULERS[self.scheduler]
        plan = {"lr": self.lr, "updates": self.planned_updates}
        return entry.arguments(plan | self.values(entry.settings))

    @property
    def length(self) -> int:
        """The planned number of epochs, which a schedule spans."""
        return int(self.value(self.length_setting))

    @property
    def total_epochs(self) -> int:
        return self.length

    @property
    def rows_per_epoch(self) -> int:
        return 1

    @property
    def rows_scored_per_epoch(self) -> int:
        """The rows that are passed through the model after each epoch, to score it."""
        return self.rows_per_epoch

    @property
    def updates_per_epoch(self) -> int:
        return 1

    @property
    def planned_updates(self) -> int:
        return self.length * self.updates_per_epoch

    @property
    def total_updates(self) -> int:
        return self.total_epochs * self.updates_per_epoch

    @property
    def uses_chance(self) -> bool:
        return self.uses("seed")

    @property
    def clears_gradients(self) -> bool:
        return True

    @property
    def companion(self) -> Self | None:
        """A run without which this one cannot be understood, and which is always drawn with it."""
        return None

    @property
    def can_run(self) -> bool:
        """False while the visitor's own data is still missing."""
        return True

    @property
    def private_bytes(self) -> int:
        """The size of the visitor's data, which goes to the worker with each turn."""
        return 0

    @property
    def loss_identity(self) -> object:
        """Two runs' losses can be compared only if this is the same for both."""
        return None

    def uses(self, name: str) -> bool:
        if name in SCHEDULER_SETTINGS:
            return name in SCHEDULERS[self.scheduler].settings
        if name in OPTIMIZER_SETTINGS:
            return name in OPTIMIZERS[self.optimizer].settings
        return super().uses(name)
