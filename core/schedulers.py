"""The learning-rate schedulers on offer. Adding one is one entry in `SCHEDULERS`."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import torch
from torch.optim import lr_scheduler

if TYPE_CHECKING:
    from core.settings import Settings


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


@dataclass(frozen=True)
class SchedulerEntry:
    label: str
    rule: str
    torch_class: Callable[..., lr_scheduler.LRScheduler] | None = None
    advances: Literal["update", "epoch", "loss"] = "epoch"
    settings: tuple[str, ...] = ()
    arguments: Callable[[Settings], dict[str, Any]] = lambda s: {}


def planned_updates(settings: Settings) -> int:
    return settings.length * settings.updates_per_epoch


def _one_cycle_arguments(settings: Settings) -> dict[str, Any]:
    # PyTorch divides by zero unless the climb spans two updates and the fall one more.
    total = max(planned_updates(settings), 3)
    return {
        "max_lr": settings.lr,
        "total_steps": total,
        "pct_start": max(settings.value("warmup"), 2 / total),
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
            "milestones": [s.value("drop_at")],
            "gamma": s.value("final_lr") / s.lr,
        },
    ),
    "step": SchedulerEntry(
        "Steps down",
        "At regular times the rate is multiplied by a factor.",
        lr_scheduler.StepLR,
        settings=("every", "factor"),
        arguments=lambda s: {"step_size": s.value("every"), "gamma": s.factor},
    ),
    "exponential": SchedulerEntry(
        "Exponential",
        "The rate shrinks by the same share each time: lr × decayᵗ.",
        lr_scheduler.ExponentialLR,
        settings=("decay",),
        arguments=lambda s: {"gamma": s.value("decay")},
    ),
    "cosine": SchedulerEntry(
        "Cosine",
        "The rate glides towards zero over the whole run: lr × (1 + cos(πt / T)) / 2.",
        lr_scheduler.CosineAnnealingLR,
        advances="update",
        arguments=lambda s: {"T_max": planned_updates(s)},
    ),
    "warmup_cosine": SchedulerEntry(
        "Warm-up, then cosine",
        "The rate climbs in a straight line to its peak, then glides towards zero.",
        WarmupCosine,
        advances="update",
        settings=("warmup",),
        arguments=lambda s: {
            "warmup": max(1, round(s.value("warmup") * planned_updates(s))),
            "total": planned_updates(s),
        },
    ),
    "one_cycle": SchedulerEntry(
        "One cycle",
        "The rate rises from lr / 25 to its peak, then falls to almost nothing.",
        lr_scheduler.OneCycleLR,
        advances="update",
        settings=("warmup",),
        arguments=_one_cycle_arguments,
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
            "patience": s.value("patience"),
            "factor": s.factor,
            "threshold_mode": "abs",
            "eps": 0,
        },
    ),
}


class Schedule:
    """Advances a PyTorch scheduler at the moments that its entry names."""

    def __init__(self, optimizer: torch.optim.Optimizer, settings: Settings) -> None:
        entry = SCHEDULERS[settings.scheduler]
        self.optimizer = optimizer
        self.scheduler: Any = None
        self.advances = None
        self.last_update = planned_updates(settings) - 1
        if entry.torch_class:
            self.scheduler = entry.torch_class(optimizer, **entry.arguments(settings))
            self.advances = entry.advances

    @property
    def rate(self) -> float:
        return float(self.optimizer.param_groups[0]["lr"])

    def after_update(self) -> None:
        # A continued run holds its last rate: past the plan, a cosine would climb back.
        if self.advances == "update" and self.scheduler.last_epoch < self.last_update:
            self.scheduler.step()

    def after_epoch(self, loss: float) -> None:
        if self.advances == "epoch":
            self.scheduler.step()
        elif self.advances == "loss":
            self.scheduler.step(loss)

    def state_dict(self) -> dict[str, Any]:
        return dict(self.scheduler.state_dict()) if self.scheduler else {}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        if self.scheduler:
            self.scheduler.load_state_dict(state)
