"""Where a landscape's valleys are, found without the optimizer that is being judged."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch

from core.history import Array, Record
from core.landscapes import REACH, Landscape

GRID_POINTS = 30_001


class Valleys(NamedTuple):
    """For each point of a fine grid along a curve, the point that water there would run to."""

    x: Array
    heights: Array
    floors: Array

    def floor_of(self, x: Array) -> Array:
        nearest = np.rint((x - self.x[0]) / (self.x[-1] - self.x[0]) * (len(self.x) - 1))
        floors: Array = self.floors[np.nan_to_num(nearest).clip(0, len(self.x) - 1).astype(int)]
        return floors


@lru_cache(maxsize=8)
def valleys(landscape: Landscape) -> Valleys:
    [x] = landscape.grids(GRID_POINTS, REACH)
    heights = np.nan_to_num(landscape.heights(x), nan=np.inf)
    walled = np.pad(heights, 1, constant_values=np.inf)
    lowest_neighbour = np.stack([heights, walled[:-2], walled[2:]]).argmin(axis=0)
    floors = np.arange(len(x)) + np.array([0, -1, 1])[lowest_neighbour]
    for _ in range(len(x).bit_length()):
        floors = floors[floors]
    return Valleys(x, heights, floors)


@lru_cache(maxsize=64)
def lowest_point(landscape: Landscape) -> Record:
    grids = landscape.grids(201 if landscape.is_surface else 2001)
    heights = np.nan_to_num(landscape.heights(*grids), nan=np.inf)
    position = [float(points.flat[heights.argmin()]) for points in np.meshgrid(*grids)]
    return {"lowest_loss": float(heights.min()), "lowest_position": position}


@lru_cache(maxsize=64)
def sharpness(landscape: Landscape) -> float:
    """How sharply the steeper parts of the drawn range curve: f″ at its 80th percentile."""
    grids = landscape.grids(101)
    heights = landscape.heights(*grids)
    with np.errstate(all="ignore"):
        bends = [
            np.abs(np.diff(heights, 2, axis=axis)).ravel() / (grid[1] - grid[0]) ** 2
            for axis, grid in enumerate(reversed(grids))
        ]
    finite = (values[np.isfinite(values)] for values in bends)
    return max(1, *(float(np.percentile(values, 80)) if len(values) else 0 for values in finite))


def curvature(landscape: Landscape, x: float) -> float:
    """f″ on a curve."""
    point = torch.tensor(x, dtype=torch.float64)
    return float(torch.autograd.functional.hessian(landscape.height, point))


def surroundings(landscape: Landscape, position: list[float]) -> Record:
    """The facts that a verdict needs about the place where a run ended."""
    lowest = lowest_point(landscape)
    if landscape.is_surface:
        best = _polished(landscape, position) or (lowest["lowest_loss"], lowest["lowest_position"])
    else:
        table = valleys(landscape)
        floor = table.floor_of(np.array(position))[0]
        best = float(table.heights[floor]), [float(table.x[floor])]
    return lowest | {
        "best_loss": best[0],
        "best_position": best[1],
        "ran_away": not landscape.is_near(position),
    }


def _polished(landscape: Landscape, position: list[float]) -> tuple[float, list[float]] | None:
    # The nudge tips a point that balances on a saddle or a peak off it.
    point = (torch.tensor(position, dtype=torch.float64) + 1e-3).requires_grad_()
    optimizer = torch.optim.LBFGS([point], max_iter=100, line_search_fn="strong_wolfe")

    def height() -> torch.Tensor:
        optimizer.zero_grad()
        value = landscape.height(*point.unbind())
        if not value.isfinite():
            raise FloatingPointError
        value.backward()
        return value

    with suppress(ArithmeticError, RuntimeError, IndexError):  # the search found no floor
        optimizer.step(height)
        if landscape.is_near(point.tolist()):
            return height().item(), point.tolist()
    return None
