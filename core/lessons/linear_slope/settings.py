"""How the slope is learned."""

from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor

from core.lessons.linear_slope.model import Line, make_loss, make_model, pick_points
from core.lessons.linear_slope.problem import SlopeProblem
from core.settings.fields import Choice, setting
from core.training.settings import RunSettings, learning_rate, random_seed, run_length


@dataclass(frozen=True, kw_only=True)
class SlopeSettings(RunSettings):
    loss_name = "loss"

    lr: float = learning_rate(0.1, low=1e-5)
    epochs: int = run_length(700, 10_000, "Here an epoch is one update, on one random point.")
    loss: str = setting(
        "l1",
        Choice(
            "Loss",
            "How a miss is scored: by its size, or by its size squared.",
            {"l1": "Absolute error (L1)", "mse": "Squared error (MSE)"},
        ),
    )
    watch: str = setting(
        "all",
        Choice(
            "Scheduler watches",
            "One point's loss jumps about, so watching it cuts the rate for no good reason.",
            {"all": "The loss over all ten points", "sampled": "The sampled point's loss"},
            when=lambda s: s.scheduler in ("halve", "plateau"),
        ),
    )
    seed: int = random_seed(1337, "Fixes the starting slope and which points are drawn.")

    @property
    def good_rates(self) -> tuple[float, float]:
        return 0.003, 0.02

    @property
    def loss_identity(self) -> object:
        return self.loss

    @property
    def model_factory(self) -> partial[Line]:
        return partial(make_model, seed=self.seed)

    @property
    def blank_sample(self) -> Tensor:
        return torch.zeros(1, 1)

    def problem(self) -> SlopeProblem:
        picks, watches_sample = pick_points(self.epochs, self.seed), self.watch == "sampled"
        return SlopeProblem(self.model_factory(), make_loss(self.loss), picks, watches_sample)
