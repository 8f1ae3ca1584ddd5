"""A run's whole state as bytes, and the rule for which epochs' states are worth keeping."""

import io
import math
from collections.abc import Iterable
from dataclasses import dataclass

import torch

from core.training.cost import cost_of
from core.training.problem import Problem
from core.training.schedule import Schedule
from core.training.settings import RunSettings

SECONDS_BETWEEN_KEPT = 0.3  # less than this is quicker to train again than to store
BYTES_SAVED_PER_SECOND = 20e6
BYTES_KEPT = 6e6


@dataclass(frozen=True)
class Checkpoint:
    epochs_done: int
    updates_done: int
    state: bytes


def save(
    problem: Problem, optimizer: torch.optim.Optimizer, schedule: Schedule, zero_grad: bool
) -> bytes:
    # Without zero_grad, the next update depends on the gradients that have piled up.
    gradients = [None if zero_grad else weight.grad for weight in problem.model.parameters()]
    state = {
        "problem": problem.state_dict(),
        "optimizer": optimizer.state_dict()["state"],  # its memory, without its rate
        "schedule": schedule.state_dict(),
        "gradients": gradients,
        "generator": torch.get_rng_state(),
    }
    file = io.BytesIO()
    torch.save(state, file)
    return file.getvalue()


def load(
    checkpoint: Checkpoint, problem: Problem, optimizer: torch.optim.Optimizer, schedule: Schedule
) -> None:
    state = torch.load(io.BytesIO(checkpoint.state), weights_only=False)
    problem.load_state_dict(state["problem"])
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state["optimizer"]})
    schedule.resume(state["schedule"], checkpoint.epochs_done, checkpoint.updates_done)
    for weight, gradient in zip(problem.model.parameters(), state["gradients"], strict=True):
        weight.grad = gradient
    torch.set_rng_state(state["generator"])


def epochs_between_kept(settings: RunSettings) -> int:
    cost = cost_of(settings)
    seconds = max(SECONDS_BETWEEN_KEPT, cost.checkpoint_bytes / BYTES_SAVED_PER_SECOND)
    return math.ceil(seconds / cost.seconds_per_epoch)


def most_kept(settings: RunSettings) -> int:
    return min(max(int(BYTES_KEPT // cost_of(settings).checkpoint_bytes), 2), 10)


def kept_epochs(settings: RunSettings, epochs: Iterable[int]) -> list[int]:
    """The latest two, where a live run is on screen, and an even spread of the earlier ones."""
    in_order = sorted(epochs)
    earlier, latest = in_order[:-2], in_order[-2:]
    stride = epochs_between_kept(settings)
    while earlier and earlier[-1] // stride > most_kept(settings) - len(latest):
        stride *= 2
    return [epoch for epoch in earlier if epoch % stride == 0] + latest
