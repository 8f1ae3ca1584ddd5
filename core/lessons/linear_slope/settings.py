"""How the slope is learned."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Self

import torch
from torch import Tensor

from core.lessons.linear_slope.model import POINTS, Line, make_model, pick_points
from core.lessons.linear_slope.problem import SlopeProblem
from core.settings.fields import LINEAR, Choice, Number, Switch, setting
from core.training.settings import RunSettings, learning_rate, random_seed, run_length

_pick_points = lru_cache(maxsize=16)(pick_points)  # each frame of a drag needs the same ones


@dataclass(frozen=True, kw_only=True)
class SlopeSettings(RunSettings):
    loss_name = "loss"

    lr: float = learning_rate(0.1, low=1e-5)
    epochs: int = run_length(700, 10_000, "Here an epoch is one update, on one batch of points.")
    bias: bool = setting(
        False, Switch("Bias", "Learns an intercept b too, and draws the path on a map of the loss.")
    )
    batch_size: int = setting(
        1,
        Number(
            "Batch size",
            "The number of random points that each update learns from. Ten is the full batch.",
            1,
            POINTS,
            whole=True,
            slider=LINEAR,
        ),
    )
    noise: float = setting(
        0.0,
        Number(
            "Noise",
            "Scatters the points up and down by about this much, so that no line fits them all.",
            0,
            5,
            slider=LINEAR,
        ),
    )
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
            "A small batch's loss jumps about, so watching it cuts the rate for no good reason.",
            {"all": "The loss over all ten points", "sampled": "The sampled batch's loss"},
            when=lambda s: s.scheduler in ("halve", "plateau"),
        ),
    )
    seed: int = random_seed(1337, "Fixes the starting line and which points are drawn.")

    @property
    def is_full_batch(self) -> bool:
        return self.batch_size == POINTS

    @property
    def batch_name(self) -> str:
        return "Full batch" if self.is_full_batch else f"Batch of {self.batch_size}"

    @property
    def companion(self) -> Self | None:
        """Noise makes the points disagree, and then the size of the batch is the lesson."""
        if not self.noise:
            return None
        return self.replace(batch_size=1 if self.is_full_batch else POINTS)

    @property
    def good_rates(self) -> tuple[float, float]:
        return 0.003, 0.02

    @property
    def loss_identity(self) -> object:
        return self.loss, self.noise

    @property
    def model_factory(self) -> partial[Line]:
        return partial(make_model, seed=self.seed, bias=self.bias)

    @property
    def blank_sample(self) -> Tensor:
        return torch.zeros(1, 1)

    def problem(self) -> SlopeProblem:
        picks = _pick_points(self.epochs, self.seed, self.batch_size)
        watches_sample = self.watch == "sampled"
        return SlopeProblem(self.model_factory(), self.loss, self.noise, picks, watches_sample)
