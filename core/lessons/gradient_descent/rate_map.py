"""How plain gradient descent ends, for every learning rate and start at once."""

import math
from dataclasses import dataclass

import numpy as np
import torch

from core.feedback.by_gap import OUTCOMES, Gaps
from core.feedback.verdict import Outcome
from core.lessons.gradient_descent.curve_floors import floors_below
from core.lessons.gradient_descent.landscapes import Landscape
from core.lessons.gradient_descent.minima import extremes, sharpness
from core.lessons.gradient_descent.paths import descent_paths
from core.steps import Steps, part
from core.training.history import Array

SIZE = 201
MOST_LIMITS = 40
POINTS_HELD = 4_000_000  # runs × steps, which bounds the memory
POINTS_JUDGED_AT_ONCE = 500_000
MOST_RUNS_AT_ONCE = 10_000
STEPS_IN_A_LEG = 12  # which the short cycles of 1, 2, 3, 4 and 6 steps divide
SECONDS_PER_POINT, SECONDS_PER_OPERATION = 3e-8, 8e-9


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
    outcomes: Array  # [rate, start], as indices into list(Outcome)
    limits: list[Limit]


def seconds_for_rate_map(landscape: Landscape, steps: int) -> float:
    per_point = SECONDS_PER_POINT + SECONDS_PER_OPERATION * landscape.expression.operations
    return SIZE * SIZE * (steps + 1) * per_point


def rate_map(landscape: Landscape, steps: int) -> Steps[RateMap]:
    starts = landscape.grids(SIZE)[0].clip(*landscape.ranges[0])
    limits = yield from _limits(landscape, starts)
    top = 5 * max((limit.rate for limit in limits), default=2 / sharpness(landscape))
    top = min(max(top, 0.01), 10)
    rates = np.array([float(f"{rate:.4g}") for rate in np.geomspace(top / 500, top, SIZE)])
    x, lr = (grid.ravel() for grid in np.meshgrid(starts, rates))

    outcomes = []
    for runs in _portions(len(x), min(POINTS_HELD // (steps + 1), MOST_RUNS_AT_ONCE)):
        descents = _descend(landscape, x[runs], lr[runs], steps)
        positions, losses = yield from part(descents, runs.start / len(x), runs.stop / len(x))
        for some in _portions(len(x[runs]), POINTS_JUDGED_AT_ONCE // (steps + 1)):
            yield runs.stop / len(x)
            outcomes.append(_judge(landscape, lr[runs][some], positions[:, some], losses[:, some]))
        yield runs.stop / len(x)
    picture = np.concatenate(outcomes).astype(np.int8).reshape(SIZE, SIZE)
    return RateMap(starts, rates, picture, limits)


def _portions(total: int, size: int) -> list[slice]:
    return [slice(first, min(first + size, total)) for first in range(0, total, size)]


def _descend(
    landscape: Landscape, starts: Array, rates: Array, steps: int
) -> Steps[tuple[Array, Array]]:
    """The positions and the losses, each as [step, run].

    A run that ends a leg exactly where it began will repeat that leg for ever, and one that has
    overflowed is over. Most runs soon are one or the other, and need no more computing.
    """
    legs = math.ceil((steps + 1) / STEPS_IN_A_LEG)
    positions, losses = np.empty((2, legs, STEPS_IN_A_LEG, len(starts)))
    x, moving = starts, np.arange(len(starts))
    for leg in range(legs):
        if leg:
            positions[leg], losses[leg] = positions[leg - 1], losses[leg - 1]
        if len(moving):
            walk = _walk(landscape, x, rates[moving])
            path, heights, x = yield from part(walk, leg / legs, (leg + 1) / legs)
            positions[leg][:, moving], losses[leg][:, moving] = path, heights
            goes_on = (x != path[0]) & np.isfinite(heights).all(axis=0)
            x, moving = x[goes_on], moving[goes_on]
    shape = (-1, len(starts))
    return positions.reshape(shape)[: steps + 1], losses.reshape(shape)[: steps + 1]


def _walk(landscape: Landscape, starts: Array, rates: Array) -> Steps[tuple[Array, Array, Array]]:
    """One leg's positions and heights, and where the next leg starts."""
    x, lr = torch.from_numpy(starts), torch.from_numpy(rates)
    positions, heights = np.empty((2, STEPS_IN_A_LEG, len(starts)))
    for step in range(STEPS_IN_A_LEG):
        height = landscape(x.requires_grad_())
        # Each height depends on its own x alone, so one backward pass gives every slope.
        [slope] = torch.autograd.grad(height.sum(), x)
        x = x.detach()
        positions[step], heights[step] = x.numpy(), height.detach().numpy()
        # addcmul rounds as SGD's own update does, which matters where the path is chaotic.
        x = torch.addcmul(x, lr, slope, value=-1)
        yield step / STEPS_IN_A_LEG
    return positions, heights, x.numpy()


def _judge(landscape: Landscape, rates: Array, positions: Array, losses: Array) -> Array:
    facts = extremes(landscape) | floors_below(landscape, positions[-1])
    facts["first_floor"] = floors_below(landscape, positions[0])["best_position"]
    holds_rate = rates * facts["curvature"] < 2
    paths = descent_paths(landscape, losses, positions[..., None], facts, holds_rate)
    outcomes = Gaps(paths).outcomes()

    is_finite = np.isfinite(losses)
    [failed] = np.nonzero(~is_finite.all(axis=0))
    step = is_finite.argmin(axis=0)[failed]
    at, before = positions[step, failed, None], positions[np.maximum(step - 1, 0), failed, None]
    left = landscape.is_outside_domain(at) | landscape.had_no_slope(before, at)
    outcomes[failed] = np.where(
        left, OUTCOMES.index(Outcome.LEFT_DOMAIN), OUTCOMES.index(Outcome.DIVERGED)
    )
    return outcomes


def _limits(landscape: Landscape, starts: Array) -> Steps[list[Limit]]:
    floors = floors_below(landscape, starts)
    yield 0
    positions, limits = floors["best_position"].ravel(), []
    is_curved = floors["is_smooth"] & (floors["curvature"] > 1e-6)
    for position in np.unique(positions[is_curved])[:MOST_LIMITS]:
        yield 0
        inside = positions == position
        bend = landscape.curvature(float(position))
        if math.isfinite(bend) and bend > 1e-6:
            limits.append(Limit(float(starts[inside].min()), float(starts[inside].max()), 2 / bend))
    return limits
