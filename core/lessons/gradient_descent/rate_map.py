"""How plain gradient descent ends, for every learning rate and start at once."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import torch

from core.feedback.by_gap import OUTCOMES, Gaps, judged_steps
from core.feedback.verdict import Outcome
from core.lessons.gradient_descent.landscapes import Landscape
from core.lessons.gradient_descent.minima import (
    curvature,
    extremes,
    floor_facts,
    sharpness,
    valleys,
)
from core.lessons.gradient_descent.settings import DescentSettings
from core.training.history import Array

SIZE = 201
MOST_LIMITS = 40


@dataclass(frozen=True)
class Limit:
    """The valley that the starts from `low` to `high` lie in holds no rate above `rate`."""

    low: float
    high: float
    rate: float


@dataclass(frozen=True)
class RateMap:
    starts: Array
    rates: Array
    outcomes: Array  # [rate, start], as indices into OUTCOMES
    limits: list[Limit]


@lru_cache(maxsize=32)
def rate_map(landscape: Landscape, steps: int) -> RateMap:
    starts = landscape.grids(SIZE)[0].clip(*landscape.ranges[0])
    limits = _limits(landscape, starts)
    top = 5 * max((limit.rate for limit in limits), default=2 / sharpness(landscape))
    top = min(max(top, 0.01), 10)
    rates = np.array([float(f"{rate:.4g}") for rate in np.geomspace(top / 500, top, SIZE)])
    x, lr = (torch.from_numpy(grid.ravel()) for grid in np.meshgrid(starts, rates))

    judged = judged_steps(DescentSettings(), steps)
    positions, losses = [], []
    failed = torch.zeros_like(x, dtype=torch.bool)
    for step in range(steps + 1):
        height = landscape(x.requires_grad_())
        # Each height depends on its own x alone, so one backward pass gives every slope.
        [slope] = torch.autograd.grad(height.sum(), x)
        x, height = x.detach(), height.detach()
        failed |= ~height.isfinite()
        if step in judged:
            positions.append(x.numpy())
            losses.append(height.numpy())
        # addcmul rounds as SGD's own update does, which matters where the path is chaotic.
        x = torch.addcmul(x, lr, slope, value=-1).masked_fill_(failed, 0)

    ends = positions[-1]
    facts = extremes(landscape) | floor_facts(landscape, ends)
    facts["ran_away"] = ~landscape.is_near(ends[:, None])
    outcomes = Gaps(judged, np.stack(losses), np.stack(positions)[..., None], facts).outcomes()
    outcomes[failed.numpy()] = OUTCOMES.index(Outcome.DIVERGED)
    return RateMap(starts, rates, outcomes.astype(np.int8).reshape(SIZE, SIZE), limits)


def _limits(landscape: Landscape, starts: Array) -> list[Limit]:
    table = valleys(landscape)
    floors = table.floor_of(starts)
    limits = []
    for floor in np.unique(floors[table.is_valley(floors)])[:MOST_LIMITS]:
        bend = curvature(landscape, float(table.x[floor]))
        if math.isfinite(bend) and bend > 1e-6:
            inside = starts[floors == floor]
            limits.append(Limit(float(inside.min()), float(inside.max()), 2 / bend))
    return limits
