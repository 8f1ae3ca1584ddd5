"""The functions that can be descended."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from core.formatting import number
from core.lessons.gradient_descent.expression import Expression
from core.lessons.gradient_descent.formula import parse
from core.training.history import Array

REACH = 3  # a path further out than this many drawn ranges is far away
FARTHEST = 1e6  # a valley is looked for up to this many drawn ranges away


@dataclass(frozen=True)
class Landscape:
    label: str
    formula: str
    ranges: tuple[tuple[float, float], ...]  # what is drawn: of x, and for a surface of y

    @property
    def expression(self) -> Expression:
        return parse(self.formula)

    @property
    def is_surface(self) -> bool:
        return len(self.ranges) == 2

    @property
    def width(self) -> float:
        return min(high - low for low, high in self.ranges)

    @property
    def variables(self) -> str:
        return "xy" if self.is_surface else "x"

    @property
    def signature(self) -> str:
        return "f(x, y)" if self.is_surface else "f(x)"

    def __call__(self, *position: Tensor) -> Tensor:
        height: Tensor = self.expression.compute(dict(zip("xy", position, strict=False)))
        return height

    def heights(self, *grids: Array | float) -> Array:
        """Heights over the grid that these axes span, [y, x] on a surface. NaN where none is."""
        points = (torch.from_numpy(points) for points in np.meshgrid(*grids))
        heights = self(*points).numpy()
        return np.where(np.isfinite(heights), heights, np.nan)

    def curvature(self, x: float) -> float:
        """f″ on a curve."""
        return float(torch.autograd.functional.hessian(self, torch.tensor(x, dtype=torch.float64)))

    def is_outside_domain(self, positions: Array) -> Array:
        """For each of many positions. A height that only overflows is inside."""
        point = dict(zip("xy", torch.from_numpy(positions).T, strict=False))
        return self.expression.compute_with_domain(point)[1].numpy()

    def had_no_slope(self, before: Array, after: Array) -> Array:
        """Whether a step from an ordinary place, such as the tip of a root, led to no number."""
        return np.asarray(~np.isfinite(after).all(axis=-1) & self.is_near(before))

    def grids(self, points: int, reach: float = 1) -> list[Array]:
        steps = np.linspace(-reach, reach, points) / 2
        return [((low + high) / 2 + (high - low) * steps).round(12) for low, high in self.ranges]

    @np.errstate(all="ignore")
    def is_near(self, positions: Array | Sequence[float], reach: float = REACH) -> Array:
        low, high = np.array(self.ranges).T
        distances = np.abs(np.asarray(positions) - (low + high) / 2)
        return np.asarray((distances <= reach * (high - low) / 2 * (1 + 1e-12)).all(axis=-1))


def describe_point(position: Sequence[float]) -> str:
    return ", ".join(f"{name} = {number(at)}" for name, at in zip("xy", position, strict=False))


LANDSCAPES = {
    "mountain": Landscape("Mountain", "2x² cos(x) − 5x", ((-5, 5),)),
    "parabola": Landscape("Parabola", "x²", ((-6, 6),)),
    "valley": Landscape("Narrow valley", "x²/2 + 10y²", ((-5, 5), (-2, 2))),
    "saddle": Landscape("Saddle", "x² − y² + y⁴/4", ((-2, 2), (-2, 2))),
    "rosenbrock": Landscape("Rosenbrock", "(1 − x)² + 100(y − x²)²", ((-2, 2), (-1, 3))),
    "himmelblau": Landscape("Himmelblau", "(x² + y − 11)² + (x + y² − 7)²", ((-5, 5), (-5, 5))),
}
