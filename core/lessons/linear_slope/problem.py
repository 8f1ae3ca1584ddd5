"""What is recorded of the slope's run."""

import math

import numpy as np
import torch

from core.lessons.linear_slope.lines import best_line, losses_of_lines
from core.lessons.linear_slope.model import Line, make_data, make_loss
from core.training.history import Columns, Record
from core.training.problem import Batch, Problem, Update


class SlopeProblem(Problem):
    def __init__(
        self, model: Line, loss: str, noise: float, picks: list[list[int]], watches_sample: bool
    ) -> None:
        super().__init__(model, make_loss(loss), make_data(noise))
        self.m, self.b, self.loss, self.noise = model.m, model.b, loss, noise
        self.picks, self.watches_sample = picks, watches_sample
        self.picked, self.sample_loss = picks[0], math.nan
        # Batches recur, and picking their rows anew would cost a fifth of an update.
        self.batch_of: dict[tuple[int, ...], Batch] = {}

    def batches(self, epoch: int) -> list[Batch]:
        self.picked = self.picks[epoch]
        key = tuple(self.picked)
        if key not in self.batch_of:
            x, y = self.training
            self.batch_of[key] = x[self.picked], y[self.picked]
        return [self.batch_of[key]]

    def observe(self, update: Update) -> Record:
        self.sample_loss = update.loss
        assert self.m.grad is not None
        record = {"batch": self.picked, "gradient": self.m.grad.item()}
        if self.b is not None:
            assert self.b.grad is not None
            record["gradient_b"] = self.b.grad.item()
        return record

    def evaluate(self) -> Record:
        return {"m": self.m.item()} if self.b is None else {"m": self.m.item(), "b": self.b.item()}

    def derive(self, updates: Columns, epochs: Columns) -> None:
        if not epochs:
            return
        epochs["position"] = np.stack([epochs[name] for name in "mb" if name in epochs], axis=1)
        slopes = epochs["m"].astype(np.float32)
        intercepts = epochs.get("b", np.zeros(1)).astype(np.float32)
        epochs["loss"] = losses_of_lines(self.loss, self.noise, slopes, intercepts)

    @torch.no_grad()
    def watched_loss(self, scores: Record) -> float:
        x, y = self.training
        return self.sample_loss if self.watches_sample else self.loss_fn(self.model(x), y).item()

    def conclude(self) -> Record:
        loss, weights = best_line(self.loss, self.noise, bias=self.b is not None)
        return {"best_loss": loss, "best_position": weights}
