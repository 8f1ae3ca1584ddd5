"""Where a landscape's valleys are, found without the optimizer that is being judged."""

from functools import lru_cache

import numpy as np

from core.lessons.gradient_descent.curve_floors import floors_below, lowest_valley
from core.lessons.gradient_descent.landscapes import Landscape
from core.lessons.gradient_descent.surface_floors import floor_below
from core.training.history import Record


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


def surroundings(landscape: Landscape, start: list[float], end: list[float]) -> Record:
    """What a verdict and a remedy need to know about the ground that a run went over.

    `best_position` is the floor below the run's end, or that end itself if there is no such point.
    """
    facts = dict(extremes(landscape))
    if landscape.is_surface:
        below_start = floor_below(landscape, tuple(start))
        facts |= floor_below(landscape, tuple(end))
        facts["first_floor"] = below_start["best_position"]
        return facts | {"start_has_floor": below_start["has_floor"]}
    floors = floors_below(landscape, np.array([*start, *end]))
    facts |= {name: values[1].tolist() for name, values in floors.items()}
    facts["first_floor"] = floors["best_position"][0].tolist()
    if valley := lowest_valley(landscape):
        facts["valley_position"] = valley
    return facts | {"start_has_floor": bool(floors["has_floor"][0])}
