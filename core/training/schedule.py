"""Advances a PyTorch scheduler at the moments that its entry names."""

import math
import warnings
from typing import Any

import torch

from core.training.schedulers import SchedulerEntry


class Schedule:
    """The rate belongs to the schedule: nothing else sets it, not even a checkpoint."""

    def __init__(
        self,
        optimizer: torch.optim.Optimizer,
        entry: SchedulerEntry,
        arguments: dict[str, Any],
        planned_updates: int,
    ) -> None:
        self.optimizer = optimizer
        self.identity = (entry.label, self.rate, arguments)
        self.scheduler: Any = entry.torch_class and entry.torch_class(optimizer, **arguments)
        self.advances = entry.advances if self.scheduler else None
        self.watches_loss = self.advances == "loss"
        # A continued run holds its last rate: past the plan, a cosine would climb back.
        self.last_update = planned_updates - 1 if entry.spans_the_run else math.inf

    @property
    def rate(self) -> float:
        return float(self.optimizer.param_groups[0]["lr"])

    def after_update(self) -> None:
        if self.advances == "update" and self.scheduler.last_epoch < self.last_update:
            self.scheduler.step()

    def after_epoch(self) -> None:
        if self.advances == "epoch":
            self.scheduler.step()

    def react_to(self, loss: float) -> None:
        self.scheduler.step(loss)

    def state_dict(self) -> dict[str, Any]:
        scheduler = self.scheduler.state_dict() if self.scheduler else None
        return {"identity": self.identity, "rate": self.rate, "scheduler": scheduler}

    def resume(self, state: dict[str, Any], epochs_done: int, updates_done: int) -> None:
        """Take up this schedule's own state. Another schedule's is ignored, for its place only."""
        if self.scheduler is None:
            return
        if state["identity"] == self.identity:
            self.scheduler.load_state_dict(state["scheduler"])
            self.optimizer.param_groups[0]["lr"] = state["rate"]
            return
        with warnings.catch_warnings(action="ignore"):  # that no optimizer.step() came first
            for _ in range(updates_done):
                self.after_update()
            for _ in range(epochs_done):
                self.after_epoch()
