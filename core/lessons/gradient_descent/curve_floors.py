"""The valley floors of a function of x, also far beyond the range that is drawn."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.lessons.gradient_descent.landscapes import FARTHEST, REACH, Landscape
from core.training.history import Array

NEAR_POINTS = 30_001
FAR_POINTS = 10_000  # on each side, ever wider apart
ZOOMS, ZOOM_POINTS = 4, 33


class Slopes(NamedTuple):
    """For each point of a fine grid along a curve, the point that water there would run to."""

    x: Array
    heights: Array  # infinite where there is none
    ends: Array

    def end_below(self, x: Array) -> Array:
        nearest = np.rint(np.interp(np.nan_to_num(x), self.x, np.arange(len(self.x))))
        ends: Array = self.ends[nearest.astype(int)]
        return ends


@lru_cache(maxsize=8)
def slopes(landscape: Landscape) -> Slopes:
    [near], [(low, high)] = landscape.grids(NEAR_POINTS, REACH), landscape.ranges
    far = np.geomspace(REACH, FARTHEST, FAR_POINTS)[1:] * (high - low) / 2
    x = np.concatenate([(low + high) / 2 - far[::-1], near, (low + high) / 2 + far])
    heights = _heights(landscape, x)
    walled = np.pad(heights, 1, constant_values=np.inf)
    lowest_neighbour = np.stack([heights, walled[:-2], walled[2:]]).argmin(axis=0)
    ends = np.arange(len(x)) + np.array([0, -1, 1])[lowest_neighbour]
    for _ in range(len(x).bit_length()):
        ends = ends[ends]
    return Slopes(x, heights, ends)


@np.errstate(all="ignore")
def floors_below(landscape: Landscape, x: Array) -> dict[str, Array]:
    """What lies downhill from each of these points."""
    grid = slopes(landscape)
    ends, which = np.unique(grid.end_below(x), return_inverse=True)
    left, right = np.maximum(ends - 1, 0), np.minimum(ends + 1, len(grid.x) - 1)
    spacing = (grid.x[right] - grid.x[left]) / 2
    position, loss = _zoom_in(landscape, grid.x[ends], spacing)

    # At a pole the ground goes on falling however near one looks.
    walls = grid.heights[[left, right]] - grid.heights[ends]
    is_pole = grid.heights[ends] - loss > 10 * walls.max(axis=0) + 1e-9 * np.abs(loss)
    is_bottomless = (left == ends) | (right == ends) | (loss < -1e100)
    has_floor = np.isfinite(walls).all(axis=0) & ~is_pole & ~is_bottomless
    is_valley = has_floor & (walls.max(axis=0) > 1e-13 * np.abs(loss) + 1e-250)

    # A corner looks ever sharper from nearer by, and a smooth floor does not.
    wide, close = (_bend(landscape, position, step) for step in (spacing, spacing / 4))
    is_smooth = close < 2 * wide
    curvature = np.where(is_smooth, close, _bend(landscape, position, spacing / 1000))
    return {
        "best_loss": np.where(has_floor, loss, np.inf)[which],
        "best_position": np.where(is_valley[which], position[which], x)[:, None],
        "has_floor": has_floor[which],
        "is_bottomless": is_bottomless[which],
        "is_smooth": is_smooth[which],
        "curvature": np.where(is_valley, curvature, 0)[which],
    }


@lru_cache(maxsize=64)
def lowest_valley(landscape: Landscape) -> list[float] | None:
    """The lowest true floor within the drawn range."""
    floors = floors_below(landscape, landscape.grids(201)[0])
    usable = floors["has_floor"] & landscape.is_near(floors["best_position"], reach=1)
    if not usable.any():
        return None
    return [floors["best_position"][usable][floors["best_loss"][usable].argmin()].item()]


def _heights(landscape: Landscape, x: Array) -> Array:
    heights = landscape.heights(x.ravel()).reshape(x.shape)
    return np.where(np.isnan(heights), np.inf, heights)


def _zoom_in(landscape: Landscape, x: Array, spacing: Array) -> tuple[Array, Array]:
    # The middle comes first, so that a point is left only for a lower one.
    offsets = np.array(sorted(np.linspace(-1, 1, ZOOM_POINTS), key=abs))[:, None]
    for _ in range(ZOOMS):
        points = x + offsets * spacing
        heights = _heights(landscape, points)
        x, spacing = (
            points[heights.argmin(axis=0), np.arange(len(x))],
            spacing * 2 / (ZOOM_POINTS - 1),
        )
    return x, heights.min(axis=0)


def _bend(landscape: Landscape, x: Array, step: Array) -> Array:
    """f″, from the heights a step to each side."""
    left, middle, right = _heights(landscape, np.stack([x - step, x, x + step]))
    bend: Array = (left - 2 * middle + right) / step**2
    return bend
