"""What is recorded of the slope's run."""

import math
from collections.abc import Callable

import torch
from torch import Tensor

from core.lessons.linear_slope.model import TRUE_SLOPE, Line, make_data
from core.training.history import Columns, Record
from core.training.problem import Batch, Problem, Update


class SlopeProblem(Problem):
    loss_fn: Callable[..., Tensor]

    def __init__(
        self, model: Line, loss_fn: Callable[..., Tensor], picks: list[int], watches_sample: bool
    ) -> None:
        super().__init__(model, loss_fn, make_data())
        x, y = self.training
        self.points = list(zip(x.split(1), y.split(1), strict=True))
        self.m, self.picks, self.watches_sample = model.m, picks, watches_sample
        self.picked, self.sample_loss = 0, math.nan

    def batches(self, epoch: int) -> list[Batch]:
        self.picked = self.picks[epoch]
        return [self.points[self.picked]]

    def observe(self, update: Update) -> Record:
        self.sample_loss, gradient = update.loss, self.m.grad
        assert gradient is not None
        return {"x": self.picked, "gradient": gradient.item()}

    def evaluate(self) -> Record:
        return {"m": self.m.item()}

    def derive(self, updates: Columns, epochs: Columns) -> None:
        if not epochs:
            return
        x, y = self.training
        slopes = torch.tensor(epochs["m"], dtype=torch.float32).view(-1, 1, 1)
        lines = torch.func.functional_call(self.model, {"m": slopes}, x)
        losses = self.loss_fn(lines, y.expand_as(lines), reduction="none").mean(dim=(1, 2))
        epochs["loss"], epochs["position"] = losses.double().numpy(), epochs["m"][:, None]

    @torch.no_grad()
    def watched_loss(self, scores: Record) -> float:
        x, y = self.training
        return self.sample_loss if self.watches_sample else self.loss_fn(self.model(x), y).item()

    def conclude(self) -> Record:
        return {"best_loss": 0.0, "best_position": [TRUE_SLOPE]}
