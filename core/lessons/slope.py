"""Fit y = m·x to ten points, learning from one random point at a time."""

import random
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from core.fields import Choice, setting
from core.history import Record
from core.lesson import Lesson
from core.problem import Examples, Problem, Update
from core.settings import Settings, learning_rate, random_seed, run_length

TRUE_SLOPE = 2
POINTS = 10
LOSSES = {"l1": nn.functional.l1_loss, "mse": nn.functional.mse_loss}


@dataclass(frozen=True, kw_only=True)
class SlopeSettings(Settings):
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

    def problem(self) -> Problem:
        return SlopeProblem(self)


class Line(nn.Module):
    def __init__(self, slope: Tensor) -> None:
        super().__init__()
        self.m = nn.Parameter(slope)

    def forward(self, x: Tensor) -> Tensor:
        return x * self.m


class SlopeProblem(Problem):
    model: Line

    def __init__(self, settings: SlopeSettings) -> None:
        super().__init__(settings.seed)
        x = torch.arange(POINTS, dtype=torch.float32).unsqueeze(1)
        self.training = Examples(x, TRUE_SLOPE * x)
        self.model = Line(torch.randn((1, 1), generator=self.generator))
        self.loss_fn = LOSSES[settings.loss]
        draw = random.Random(settings.seed)
        self.samples = torch.tensor([[draw.randint(0, POINTS - 1)] for _ in range(settings.epochs)])
        self.watched = "loss" if settings.watch == "all" else "sample_loss"
        self.sample_loss = torch.nan

    def order(self, epoch: int) -> Tensor:
        return self.samples[epoch]

    def observe(self, update: Update) -> Record:
        self.sample_loss = update.loss
        assert self.model.m.grad is not None
        return {"x": self.rows.item(), "gradient": self.model.m.grad.item()}

    def evaluate(self) -> Record:
        x, y = self.training
        return {
            "loss": self.loss_fn(self.model(x), y).item(),
            "sample_loss": self.sample_loss,
            "m": self.model.m.item(),
        }

    def conclude(self) -> Record:
        return {"best_loss": 0.0, "best_position": [TRUE_SLOPE]}


SLOPE = Lesson(
    name="linear_slope",
    title="Linear slope",
    question="Can a learning rate be both fast and precise?",
    presets={
        "High rate": SlopeSettings(),
        "Low rate": SlopeSettings(lr=0.001),
        "Low rate, longer": SlopeSettings(lr=0.001, epochs=1000),
        "Scheduled": SlopeSettings(scheduler="drop", epochs=150),
        "Halve when stuck": SlopeSettings(scheduler="halve", epochs=150),
    },
    headlines={"Slope": "m"},
    comparisons={
        "A schedule against both fixed rates": (
            SlopeSettings(scheduler="drop", epochs=150),
            SlopeSettings(),
            SlopeSettings(lr=0.001, epochs=1000),
        )
    },
)
