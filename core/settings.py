"""The settings that every lesson has. A run depends on its settings and on nothing else."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, ClassVar, Self

from core.fields import Choice, Field, Number, setting
from core.optimizers import OPTIMIZERS
from core.problem import Problem
from core.schedulers import SCHEDULERS

MOST_EPOCHS = 200_000


def learning_rate(default: float, low: float = 1e-6, high: float = 10) -> Any:
    meaning = "The stride: each update moves the weights by this much of the gradient."
    return setting(default, Number("Learning rate", meaning, low, high, slider="log"))


def run_length(default: int, high: int, meaning: str, label: str = "Epochs") -> Any:
    return setting(default, Number(label, meaning, 1, high, whole=True, slider="log"))


def random_seed(default: int, meaning: str, label: str = "Seed", **more: Any) -> Any:
    return setting(default, Number(label, meaning, 0, 2**32 - 1, whole=True, **more))


@dataclass(frozen=True, kw_only=True)
class Settings(ABC):
    unit: ClassVar[str] = "epoch"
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
            automatic=lambda s: -(-s.length // 3),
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
            automatic=lambda s: max(1, s.length // 10),
        ),
    )
    factor: float = setting(
        0.1, Number("Cut factor", "Each cut multiplies the rate by this.", 0.001, 0.999)
    )
    decay: float | None = setting(
        None,
        Number(
            "Decay",
            "Each epoch or step multiplies the rate by this. Unless set, the rate ends near 1%.",
            0.001,
            1,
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
            automatic=lambda s: 0.3 if s.scheduler == "one_cycle" else 0.1,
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
        0.9, Number("Momentum", "The share of the last move that carries on.", 0.01, 0.999)
    )
    initial_sum: float = setting(
        0.0,
        Number(
            "Initial sum",
            "Where the sum of squared gradients starts. More makes the first steps gentler.",
            0,
            100,
        ),
    )
    beta1: float = setting(
        0.9, Number("Direction memory", "β₁: how long past gradients are remembered.", 0, 0.999)
    )
    beta2: float | None = setting(
        None,
        Number(
            "Size memory",
            "β₂: how long the sizes of past gradients are remembered.",
            0,
            0.9999,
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
            automatic=lambda s: 0.01 if s.optimizer == "adamw" else 0.0,
        ),
    )

    def __post_init__(self) -> None:
        for name, kind in self.kinds().items():
            try:
                object.__setattr__(self, name, kind.accept(getattr(self, name), self))
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None

    @abstractmethod
    def problem(self) -> Problem:
        """Build the model, data and loss that these settings describe."""

    @property
    @abstractmethod
    def good_rates(self) -> tuple[float, float]:
        """Rates that suit this problem: one for plain SGD, and one for Adam and its kin."""

    @property
    def suitable_rate(self) -> float:
        rate = OPTIMIZERS[self.optimizer].suitable_rate(self, *self.good_rates)
        return self.adjusted({"lr": f"{rate:.2g}"})[0].lr

    @property
    def length(self) -> int:
        """The planned number of epochs, which a schedule spans."""
        return int(getattr(self, f"{self.unit}s"))

    @property
    def total_epochs(self) -> int:
        return self.length

    @property
    def updates_per_epoch(self) -> int:
        return 1

    @property
    def total_updates(self) -> int:
        return self.total_epochs * self.updates_per_epoch

    @property
    def trouble(self) -> tuple[str, dict[str, Any]] | None:
        """A cause of divergence besides the rate: a sentence, and the changes that cure it."""
        return None

    @property
    def uses_chance(self) -> bool:
        return self.uses("seed")

    @property
    def clears_gradients(self) -> bool:
        return True

    @classmethod
    @cache
    def kinds(cls) -> dict[str, Field]:
        return {entry.name: entry.metadata["kind"] for entry in fields(cls) if entry.metadata}

    def value(self, name: str) -> Any:
        """The value in force, also for a setting that is left automatic."""
        kind, value = self.kinds()[name], getattr(self, name)
        if value is None and isinstance(kind, Number) and kind.automatic:
            return kind.automatic(self)
        return value

    def uses(self, name: str) -> bool:
        """Whether this setting has any effect, given the others."""
        if name in _METHOD_SETTINGS:
            return name in SCHEDULERS[self.scheduler].settings + OPTIMIZERS[self.optimizer].settings
        return name in self.kinds() and self.kinds()[name].when(self)

    def reports(self, column: str) -> bool:
        """Whether this run has the headline result that its lesson takes from this column."""
        return True

    def essence(self) -> Self:
        """The same run with idle settings at their defaults, so that equal runs compare equal."""
        idle = [name for name in self.kinds() if not self.uses(name)]
        return self.adjusted({name: getattr(type(self), name) for name in idle})[0]

    def adjusted(self, wanted: Mapping[str, Any]) -> tuple[Self, list[str]]:
        """Apply what is usable of `wanted`, with a notice for each value that was replaced."""
        draft, notices = copy.copy(self), []
        for name, kind in self.kinds().items():
            value = wanted.get(name, getattr(self, name))
            try:
                value = kind.accept(value, draft)
            except ValueError as error:
                rejected, value = value, kind.fallback(value, getattr(self, name), draft)
                if name in wanted or draft.uses(name):
                    notices.append(
                        f"{name} = {str(rejected)[:40]} cannot be used: {error}. "
                        f"Using {kind.as_text(value)} instead."
                    )
            object.__setattr__(draft, name, value)
        return draft, notices

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


_METHOD_SETTINGS = {name for entry in SCHEDULERS.values() for name in entry.settings} | {
    name for entry in OPTIMIZERS.values() for name in entry.settings
}
