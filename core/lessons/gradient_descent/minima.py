"""Where a landscape's valleys are, found without the optimizer that is being judged."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch

from core.lessons.gradient_descent.landscapes import REACH, Landscape
from core.training.history import Array, Record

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

    def is_valley(self, floors: Array) -> Array:
        """False where the slope only runs into the edge of the grid or of the domain."""
        walled = np.pad(self.heights, 1, constant_values=np.inf)
        return np.asarray(np.isfinite(walled[floors]) & np.isfinite(walled[floors + 2]))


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
def extremes(landscape: Landscape) -> Record:
    """The lowest and the highest that the drawn range gets."""
    grids = landscape.grids(201 if landscape.is_surface else 10_001)
    heights = landscape.heights(*grids)
    lowest = np.nan_to_num(heights, nan=np.inf).argmin()
    return {
        "lowest_loss": float(heights.flat[lowest]),
        "lowest_position": [float(points.flat[lowest]) for points in np.meshgrid(*grids)],
        "highest_loss": float(np.nan_to_num(heights, nan=-np.inf).max()),
    }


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
    return float(torch.autograd.functional.hessian(landscape, point))


def surroundings(landscape: Landscape, position: list[float]) -> Record:
    """The facts that a verdict needs about the place where a run ended."""
    facts = extremes(landscape) | {"ran_away": not landscape.is_near(position)}
    if not landscape.is_surface:
        floor = floor_facts(landscape, np.array(position))
        return facts | {name: values[0] for name, values in floor.items()}
    polished = _polished(landscape, position)
    loss, point = polished or (facts["lowest_loss"], facts["lowest_position"])
    return facts | {"best_loss": loss, "best_position": point, "has_floor": bool(polished)}


def floor_facts(landscape: Landscape, x: Array) -> dict[str, Array]:
    """The valley floor that each of these points on a curve lies above."""
    table = valleys(landscape)
    floors = table.floor_of(x)
    return {
        "best_loss": table.heights[floors],
        "best_position": table.x[floors, None],
        "has_floor": table.is_valley(floors),
    }


def _polished(landscape: Landscape, position: list[float]) -> tuple[float, list[float]] | None:
    # The nudge tips a point that balances on a saddle or a peak off it.
    point = (torch.tensor(position, dtype=torch.float64) + 1e-3).requires_grad_()
    optimizer = torch.optim.LBFGS([point], max_iter=100, line_search_fn="strong_wolfe")

    def height() -> torch.Tensor:
        optimizer.zero_grad()
        value = landscape(*point.unbind())
        if not value.isfinite():
            raise FloatingPointError
        value.backward()
        return value

    with suppress(ArithmeticError, RuntimeError, IndexError):  # the search found no floor
        optimizer.step(height)
        if landscape.is_near(point.tolist()):
            return height().item(), point.tolist()
    return None
