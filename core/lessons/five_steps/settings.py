"""How the four rows are gone through."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Self

import torch
from torch import Tensor, nn

from core.lessons.five_steps.model import SALES, make_model
from core.lessons.five_steps.problem import FiveStepsProblem
from core.settings.fields import LINEAR, Choice, Number, Switch, setting
from core.training.settings import RunSettings, learning_rate, random_seed, run_length


@dataclass(frozen=True, kw_only=True)
class FiveStepsSettings(RunSettings):
    lr: float = learning_rate(0.00001, low=1e-8, high=1)
    epochs: int = run_length(1, 2000, "An epoch is one pass over the four training rows.")
    zero_grad: bool = setting(
        True, Switch("zero_grad", "Without it, each gradient is added to all earlier ones.")
    )
    batch_size: int = setting(
        1,
        Number(
            "Batch size",
            "The number of rows that each update learns from.",
            1,
            len(SALES),
            whole=True,
            slider=LINEAR,
        ),
    )
    order: str = setting(
        "given",
        Choice(
            "Order",
            "The order in which each epoch visits the rows.",
            {"given": "As given", "reversed": "Reversed", "shuffled": "Shuffled"},
        ),
    )
    seed: int = random_seed(0, "Fixes the shuffling.", when=lambda s: s.order == "shuffled")

    @property
    def updates_per_epoch(self) -> int:
        return math.ceil(len(SALES) / self.batch_size)

    @property
    def clears_gradients(self) -> bool:
        return self.zero_grad

    @property
    def companion(self) -> Self | None:
        return None if self.zero_grad else self.replace(zero_grad=True)

    @property
    def good_rates(self) -> tuple[float, float]:
        return 0.00005, 0.05

    @property
    def rows_per_epoch(self) -> int:
        return len(SALES)

    @property
    def model_factory(self) -> partial[nn.Linear]:
        return partial(make_model, seed=self.seed)

    @property
    def blank_sample(self) -> Tensor:
        return torch.zeros(1, 2, dtype=torch.float64)

    def problem(self) -> FiveStepsProblem:
        return FiveStepsProblem(self.model_factory(), self.batch_size, self.order)
