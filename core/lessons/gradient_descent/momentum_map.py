"""Where descent with momentum ends, for every learning rate and every β at once."""

from dataclasses import dataclass

import numpy as np
import torch

from core.lessons.gradient_descent.landscapes import Landscape
from core.lessons.gradient_descent.minima import extremes, sharpness, surroundings
from core.steps import Steps
from core.training.history import Array

RATES = 100
BETAS = np.arange(1, 100) / 100
RATE_SPAN = 1000  # from the lowest rate to the highest
SECONDS_PER_POINT, SECONDS_PER_OPERATION = 2e-8, 1e-8


@dataclass(frozen=True)
class MomentumMap:
    rates: Array
    betas: Array
    losses: Array  # [β, rate], at the end. NaN for a run that failed or ends off the chart.
    lowest_loss: float  # anywhere on the chart


def seconds_for_momentum_map(landscape: Landscape, steps: int) -> float:
    per_point = SECONDS_PER_POINT + SECONDS_PER_OPERATION * landscape.expression.operations
    return RATES * len(BETAS) * (steps + 1) * per_point


def momentum_map(
    landscape: Landscape, start: tuple[float, ...], steps: int, nesterov: bool
) -> Steps[MomentumMap]:
    rates = _rates(landscape, list(start))
    lr, beta = (torch.from_numpy(grid.ravel()) for grid in np.meshgrid(rates, BETAS))
    x = torch.tensor(start, dtype=torch.float64)[:, None].repeat(1, len(lr))  # [axis, run]
    momentum, has_failed = torch.zeros_like(x), torch.zeros(len(lr), dtype=torch.bool)
    for step in range(steps):
        height = landscape(*x.requires_grad_().unbind())
        # Each height depends on its own position alone, so one backward pass gives every gradient.
        [gradient] = torch.autograd.grad(height.sum(), x)
        has_failed |= ~height.isfinite()
        # These round as SGD's own update does, which matters where the path is chaotic.
        momentum = beta * momentum + gradient
        direction = torch.addcmul(gradient, beta, momentum) if nesterov else momentum
        x = torch.addcmul(x.detach(), lr, direction, value=-1)
        x.masked_fill_(has_failed, 0)  # the sine of a huge number is slow
        yield step / steps

    losses = landscape(*x.unbind()).numpy()
    is_sound = np.isfinite(losses) & ~has_failed.numpy() & landscape.is_near(x.T.numpy(), reach=1)
    lowest = float(np.nanmin([np.inf, extremes(landscape)["lowest_loss"], *losses[is_sound]]))
    losses = np.where(is_sound, losses, np.nan).reshape(len(BETAS), RATES)
    return MomentumMap(rates, BETAS, losses, lowest)


def _rates(landscape: Landscape, start: list[float]) -> Array:
    """Up to well past 4 / f″, which is more than any momentum lets the valley below hold."""
    floor = surroundings(landscape, start, start)
    is_bowl = floor["is_smooth"] and floor["curvature"] > 1e-6
    top = np.clip(10 / (floor["curvature"] if is_bowl else sharpness(landscape)), 0.01, 10)
    return np.array([float(f"{rate:.3g}") for rate in np.geomspace(top / RATE_SPAN, top, RATES)])
