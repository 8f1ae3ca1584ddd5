"""The valley floor below a point on a function of x and y, found by Newton's method."""

from functools import lru_cache

import numpy as np
import torch

from core.lessons.gradient_descent.landscapes import FARTHEST, Landscape
from core.training.history import Array, Record

MOST_MOVES = 60
STRIDES = 2.0 ** np.arange(-24, 9, 0.5)


@lru_cache(maxsize=64)
@np.errstate(all="ignore")
def floor_below(landscape: Landscape, position: tuple[float, ...]) -> Record:
    point, width = np.array(position), landscape.width
    loss, has_floor = _heights(landscape, point[None])[0], False
    for _ in range(MOST_MOVES):
        step = 1e-5 * max(width, np.abs(point).max())
        slope, bends = _slope_and_bends(landscape, point, step)
        if not (np.isfinite(bends).all() and landscape.is_near(point, FARTHEST)):
            break
        curvatures, axes = np.linalg.eigh(bends)
        newton = -axes @ (axes.T @ slope / np.maximum(np.abs(curvatures), 1e-12))
        # The gentlest axis tips a point off a saddle, or leads it along a crease.
        gentlest = axes[:, 0] * width / 1000
        downhill = -slope / np.linalg.norm(slope) * width / 1000
        moves = [
            _downhill(landscape, point, way) for way in (newton, downhill, gentlest, -gentlest)
        ]
        lower, point_there = min(moves, key=lambda move: move[0])
        if has_floor := not lower < loss - 1e-10 * abs(loss) - 1e-20:
            break
        loss, point = lower, point_there
    else:
        has_floor = True  # it is creeping along a floor

    curvature, is_smooth = 0.0, True
    if has_floor:
        wide, close = (_sharpest(landscape, point, size) for size in (4 * step, step))
        curvature, is_smooth = close, close < 2 * wide
    return {
        "best_loss": float(loss) if has_floor else np.inf,
        "best_position": point.tolist() if curvature > 1e-9 else list(position),
        "has_floor": has_floor,
        "is_bottomless": not (has_floor or landscape.is_near(point)),
        "is_smooth": is_smooth,
        "curvature": curvature,
    }


def _heights(landscape: Landscape, points: Array) -> Array:
    heights = landscape(*torch.from_numpy(points).T).numpy()
    return np.where(np.isfinite(heights), heights, np.inf)


def _downhill(landscape: Landscape, point: Array, way: Array) -> tuple[float, Array]:
    """The lowest point in this direction before the ground rises again, and its height."""
    points = point + STRIDES[:, None] * way
    heights = _heights(landscape, points)
    lowest_yet = np.minimum.accumulate(heights)
    rises = np.flatnonzero(heights > lowest_yet + 1e-12 * np.abs(lowest_yet))
    lowest = heights[: rises[0] if len(rises) else None].argmin()
    return heights[lowest], points[lowest]


def _slope_and_bends(landscape: Landscape, point: Array, step: float) -> tuple[Array, Array]:
    """The gradient and the Hessian, from the heights on a square of nine points."""
    square = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
    h = _heights(landscape, point + step * square).reshape(3, 3)
    slope = np.array([h[2, 1] - h[0, 1], h[1, 2] - h[1, 0]]) / (2 * step)
    xx, yy = h[2, 1] - 2 * h[1, 1] + h[0, 1], h[1, 2] - 2 * h[1, 1] + h[1, 0]
    xy = (h[2, 2] - h[2, 0] - h[0, 2] + h[0, 0]) / 4
    return slope, np.array([[xx, xy], [xy, yy]]) / step**2


def _sharpest(landscape: Landscape, point: Array, step: float) -> float:
    _, bends = _slope_and_bends(landscape, point, step)
    return float(np.linalg.eigvalsh(np.nan_to_num(bends, posinf=0, neginf=0))[-1])
