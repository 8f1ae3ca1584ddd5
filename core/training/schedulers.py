"""The learning-rate schedulers on offer. Adding one is one entry in `SCHEDULERS`."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import torch
from torch.optim import lr_scheduler

from core.training.rate_changes import read_changes

Values = Mapping[str, Any]  # `lr`, the run's planned `updates`, and the entry's own settings


class WarmupCosine(torch.optim.lr_scheduler.LRScheduler):
    """Climb in a straight line for `warmup` updates, then fall along half a cosine."""

    def __init__(self, optimizer: torch.optim.Optimizer, warmup: int, total: int) -> None:
        self.warmup, self.total = warmup, total
        super().__init__(optimizer)

    def get_lr(self) -> list[float | torch.Tensor]:
        update = self.last_epoch + 1
        if update <= self.warmup:
            share = update / self.warmup
        else:
            progress = (update - self.warmup) / (self.total + 1 - self.warmup)
            share = (1 + math.cos(math.pi * progress)) / 2
        return [rate * share for rate in self.base_lrs]


class HalveWhenStuck(torch.optim.lr_scheduler.ReduceLROnPlateau):
    """Halve the rate unless the loss is below the previous one (not the best so far)."""

    def __init__(self, optimizer: torch.optim.Optimizer) -> None:
        super().__init__(optimizer, factor=0.5, patience=0, threshold=0, eps=0)

    def step(self, loss: float) -> None:  # type: ignore[override]
        super().step(loss)
        self.best = loss


class ByHand(torch.optim.lr_scheduler.LRScheduler):
    """`changes` maps an update, counted from 0, to the rate from that update on."""

    def __init__(self, optimizer: torch.optim.Optimizer, changes: dict[int, float]) -> None:
        self.changes = changes
        super().__init__(optimizer)

    def get_lr(self) -> list[float | torch.Tensor]:
        groups = self.optimizer.param_groups
        return [self.changes.get(self.last_epoch, group["lr"]) for group in groups]


@dataclass(frozen=True)
class SchedulerEntry:
    label: str
    rule: str
    torch_class: Callable[..., lr_scheduler.LRScheduler] | None = None
    advances: Literal["update", "epoch", "loss"] = "epoch"
    settings: tuple[str, ...] = ()
    arguments: Callable[[Values], dict[str, Any]] = lambda s: {}
    spans_the_run: bool = False  # it is stretched over the planned updates, and ends with them


def _one_cycle_arguments(s: Values) -> dict[str, Any]:
    # PyTorch divides by zero unless the climb spans two updates and the fall one more.
    total = max(s["updates"], 3)
    return {
        "max_lr": s["lr"],
        "total_steps": total,
        "pct_start": max(s["warmup"], 2 / total),
        "cycle_momentum": False,
    }


SCHEDULERS = {
    "constant": SchedulerEntry("Constant", "The rate never changes."),
    "drop": SchedulerEntry(
        "One drop",
        "The rate changes once, at a time that you choose.",
        lr_scheduler.MultiStepLR,
        settings=("drop_at", "final_lr"),
        arguments=lambda s: {
            "milestones": [s["drop_at"]],
            "gamma": s["final_lr"] / s["lr"],
        },
    ),
    "step": SchedulerEntry(
        "Steps down",
        "At regular times the rate is multiplied by a factor.",
        lr_scheduler.StepLR,
        settings=("every", "factor"),
        arguments=lambda s: {"step_size": s["every"], "gamma": s["factor"]},
    ),
    "exponential": SchedulerEntry(
        "Exponential",
        "The rate shrinks by the same share each time: lr × decayᵗ.",
        lr_scheduler.ExponentialLR,
        settings=("decay",),
        arguments=lambda s: {"gamma": s["decay"]},
    ),
    "cosine": SchedulerEntry(
        "Cosine",
        "The rate glides towards zero over the whole run: lr × (1 + cos(πt / T)) / 2.",
        lr_scheduler.CosineAnnealingLR,
        advances="update",
        arguments=lambda s: {"T_max": s["updates"]},
        spans_the_run=True,
    ),
    "warmup_cosine": SchedulerEntry(
        "Warm-up, then cosine",
        "The rate climbs in a straight line to its peak, then glides towards zero.",
        WarmupCosine,
        advances="update",
        settings=("warmup",),
        arguments=lambda s: {
            "warmup": max(1, round(s["warmup"] * s["updates"])),
            "total": s["updates"],
        },
        spans_the_run=True,
    ),
    "one_cycle": SchedulerEntry(
        "One cycle",
        "The rate rises from lr / 25 to its peak, then falls to almost nothing.",
        lr_scheduler.OneCycleLR,
        advances="update",
        settings=("warmup",),
        arguments=_one_cycle_arguments,
        spans_the_run=True,
    ),
    "halve": SchedulerEntry(
        "Halve when stuck",
        "The rate is halved whenever the loss is not below the previous one.",
        HalveWhenStuck,
        advances="loss",
    ),
    "plateau": SchedulerEntry(
        "Cut on a plateau",
        "The rate is cut when the loss has gone too long without beating its best by 0.0001.",
        lr_scheduler.ReduceLROnPlateau,
        advances="loss",
        settings=("patience", "factor"),
        # PyTorch's relative threshold would never fire on a negative loss.
        arguments=lambda s: {
            "patience": s["patience"],
            "factor": s["factor"],
            "threshold_mode": "abs",
            "eps": 0,
        },
    ),
    "by_hand": SchedulerEntry(
        "By hand",
        "The rate changes at the updates that you choose, to the values that you choose.",
        ByHand,
        advances="update",
        settings=("changes",),
        arguments=lambda s: {"changes": read_changes(s["changes"])},
    ),
}
