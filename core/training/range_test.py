"""The learning-rate range test: a short run whose rate rises with every update."""

import math
from dataclasses import dataclass

import numpy as np
import torch

from core.steps import Steps
from core.training.history import Array
from core.training.loop import train
from core.training.problem import Update
from core.training.rate_changes import HIGHEST_RATE
from core.training.run import set_up
from core.training.schedule import Schedule
from core.training.schedulers import SCHEDULERS
from core.training.settings import RunSettings

UPDATES = 300
REACH = 1000  # it starts this many times below a rate that should suit, and ends as far above
SMOOTHED_OVER = 15
EXPLOSION = 4  # times the first loss


@dataclass(frozen=True)
class RangeTest:
    rates: Array
    losses: Array  # of each batch, before the update at that rate
    smoothed: Array
    falls_from: float | None  # None if the loss never clearly fell
    lowest_at: float
    turns_up: bool

    @property
    def suggested(self) -> tuple[float, float] | None:
        """From where the loss starts to fall, to well short of where it stops falling."""
        if self.falls_from is None:
            return None
        high = self.lowest_at / 3 if self.turns_up else self.lowest_at
        return _round(min(self.falls_from, high / 3)), _round(high)


def range_test(settings: RunSettings) -> Steps[RangeTest]:
    lowest, _ = settings.adjusted({"lr": settings.suitable_rate / REACH, "scheduler": "constant"})
    rates = np.geomspace(lowest.lr, min(settings.suitable_rate * REACH, HIGHEST_RATE), UPDATES)
    problem, optimizer, _ = set_up(lowest)
    changes = dict(enumerate(rates.tolist()))
    schedule = Schedule(optimizer, SCHEDULERS["by_hand"], {"changes": changes}, UPDATES)
    losses: list[float] = []
    for record in train(problem, optimizer, schedule, range(UPDATES)):
        if not isinstance(record, Update):
            continue
        loss = problem.observe(record).get("loss", record.loss)
        if not math.isfinite(loss):
            break
        losses.append(loss)
        recent, first = np.median(losses[-SMOOTHED_OVER:]), np.median(losses[:SMOOTHED_OVER])
        if len(losses) == UPDATES or recent > EXPLOSION * first:
            break
        generator = torch.get_rng_state()  # other runs get turns before the next update
        yield len(losses) / UPDATES
        torch.set_rng_state(generator)
    return _read(rates[: len(losses)], np.array(losses))


def _read(rates: Array, losses: Array) -> RangeTest:
    if len(losses) < SMOOTHED_OVER:
        return RangeTest(rates, losses, losses, None, math.nan, turns_up=True)
    padded = np.pad(losses, SMOOTHED_OVER // 2, mode="edge")
    smoothed = np.median(np.lib.stride_tricks.sliding_window_view(padded, SMOOTHED_OVER), axis=1)
    start, noise = np.median(losses[: 2 * SMOOTHED_OVER]), losses[: 2 * SMOOTHED_OVER].std()
    lowest = int(smoothed.argmin())
    fall = start - smoothed[lowest]
    falls_from = None
    if fall > max(noise, 0.02 * start):
        still_high = np.flatnonzero(smoothed[:lowest] > start - 0.2 * fall)
        falls_from = float(rates[still_high[-1] if len(still_high) else 0])
    turns_up = len(losses) < UPDATES or smoothed[-1] > smoothed[lowest] + 0.1 * fall
    return RangeTest(rates, losses, smoothed, falls_from, float(rates[lowest]), bool(turns_up))


def _round(rate: float) -> float:
    return float(f"{rate:.1g}")
