"""Drives the training loop for a while, records what it yields, and can pick up from there."""

import io
import math
import time
from dataclasses import dataclass, replace

import torch
from torch import nn

from core.history import Array, Columns, History, Record
from core.loop import train
from core.optimizers import make_optimizer
from core.problem import Problem, Update
from core.schedulers import Schedule
from core.settings import Settings

Weights = dict[str, Array]

SECONDS_BETWEEN_SNAPSHOTS = 0.02


@dataclass(frozen=True)
class Stretch:
    """A part of a run: its records, weights after some of its epochs, and how to go on."""

    history: History
    snapshots: dict[int, Weights]
    checkpoint: bytes


def run(settings: Settings) -> History:
    return advance(settings).history


def advance(settings: Settings, checkpoint: bytes = b"", seconds: float = math.inf) -> Stretch:
    """Train for about `seconds`. However a run is cut into stretches, its numbers are the same."""
    problem = settings.problem()
    optimizer = make_optimizer(problem.model, settings)
    schedule = Schedule(optimizer, settings)
    parts: dict[str, Problem | torch.optim.Optimizer | Schedule] = {
        "problem": problem,
        "optimizer": optimizer,
        "schedule": schedule,
    }
    # Without zero_grad, the next update depends on the gradients that have piled up.
    piling_up = [] if settings.clears_gradients else list(problem.model.parameters())
    recorder = Recorder(problem, settings)
    if checkpoint:
        saved = torch.load(io.BytesIO(checkpoint), weights_only=False)
        for name, part in parts.items():
            part.load_state_dict(saved[name])
        for weight, gradient in zip(piling_up, saved["gradients"], strict=True):
            weight.grad = gradient
        recorder.epochs_done, recorder.updates_done = saved["done"]
    else:
        with torch.no_grad():
            recorder.add_epoch(problem.evaluate())

    deadline = time.monotonic() + seconds
    epochs = range(0) if recorder.failed else range(recorder.epochs_done, settings.total_epochs)
    for record in train(problem, optimizer, schedule, epochs, settings.clears_gradients):
        if isinstance(record, Update):
            recorder.add_update(record)
        else:
            recorder.add_epoch(record)
        if recorder.failed or (time.monotonic() > deadline and not recorder.awaits_scores):
            break

    file = io.BytesIO()
    state = {name: part.state_dict() for name, part in parts.items()}
    done = recorder.epochs_done, recorder.updates_done
    torch.save({**state, "gradients": [weight.grad for weight in piling_up], "done": done}, file)
    return Stretch(recorder.history(), recorder.snapshots, file.getvalue())


class Recorder:
    """Keeps a run's records for as long as its numbers are finite."""

    def __init__(self, problem: Problem, settings: Settings) -> None:
        self.problem = problem
        self.total_epochs = settings.total_epochs
        self.updates_per_epoch = settings.updates_per_epoch
        self.epochs_done, self.updates_done = -1, 0  # the first scores are those of epoch 0
        self.updates: list[Record] = []
        self.epochs: list[Record] = []
        self.snapshots: dict[int, Weights] = {}
        self.next_snapshot = 0.0
        self.failed = False

    @property
    def awaits_scores(self) -> bool:
        return self.updates_done == (self.epochs_done + 1) * self.updates_per_epoch

    def add_update(self, update: Update) -> None:
        self.failed = not math.isfinite(update.loss)
        if not self.failed:
            self.updates_done += 1
            details = self.problem.observe(update)
            self.updates.append({"loss": update.loss, "lr": update.lr, **details})

    def add_epoch(self, scores: Record) -> None:
        self.failed = not math.isfinite(scores["loss"] + scores.get("validation_loss", 0))
        if self.failed:
            return
        self.epochs_done += 1
        self.epochs.append(scores)
        if self.epochs_done == self.total_epochs or time.monotonic() > self.next_snapshot:
            self.snapshots[self.epochs_done] = weights_of(self.problem.model)
            self.next_snapshot = time.monotonic() + SECONDS_BETWEEN_SNAPSHOTS

    def history(self) -> History:
        history = History(Columns.of(self.updates), Columns.of(self.epochs))
        if self.failed:
            failure = self.problem.explain_failure(self.updates_done)
            history = replace(history, failure=failure)
        if self.failed or self.epochs_done == self.total_epochs:
            history = replace(history, finished=True, facts=self.problem.conclude())
        return history


def weights_of(model: nn.Module) -> Weights:
    return {name: tensor.numpy().copy() for name, tensor in model.state_dict().items()}


def as_state_dict(weights: Weights) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(array) for name, array in weights.items()}
