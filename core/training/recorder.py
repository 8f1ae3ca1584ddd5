"""Collects what the loop yields, for as long as its numbers are finite."""

import math

import numpy as np
from torch.optim import Optimizer

from core.training.history import Columns, History, Record
from core.training.problem import Problem, Update


class Recorder:
    def __init__(self, problem: Problem, optimizer: Optimizer, updates_per_epoch: int) -> None:
        self.problem, self.optimizer, self.updates_per_epoch = problem, optimizer, updates_per_epoch
        self.epochs_done, self.updates_done = -1, 0  # the first scores are those of epoch 0
        self.updates: list[Record] = []
        self.epochs: list[Record] = []
        self.failed = False

    @property
    def awaits_scores(self) -> bool:
        return self.updates_done == (self.epochs_done + 1) * self.updates_per_epoch

    def add_update(self, update: Update) -> None:
        self.failed = not math.isfinite(update.loss)
        if not self.failed:
            self.updates_done += 1
            details = self.problem.observe(update) | self.problem.observe_optimizer(self.optimizer)
            self.updates.append({"loss": update.loss, "lr": update.lr, **details})

    def add_epoch(self, scores: Record) -> None:
        self.failed = not math.isfinite(scores.get("loss", 0) + scores.get("validation_loss", 0))
        if not self.failed:
            self.epochs_done += 1
            self.epochs.append(scores)

    def history(self) -> History:
        updates, epochs = Columns.of(self.updates), Columns.of(self.epochs)
        self.problem.derive(updates, epochs)
        overflowed = np.flatnonzero(~np.isfinite(epochs["loss"]))
        if len(overflowed):  # a derived loss shows only now that the run had failed
            first_bad = self.epochs_done - (epochs.rows - 1) + int(overflowed[0])
            surplus = self.updates_done - first_bad * self.updates_per_epoch
            updates, epochs = updates.first(updates.rows - surplus), epochs.first(overflowed[0])
            self.updates_done -= surplus
            self.failed = True
        failure = self.problem.explain_failure(self.updates_done) if self.failed else None
        return History(updates, epochs, failure=failure)
