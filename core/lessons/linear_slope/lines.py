"""The loss of any line on the ten points, and the line that has the lowest."""

from functools import lru_cache
from itertools import combinations

import numpy as np
import torch

from core.lessons.linear_slope.model import make_data, make_loss
from core.training.history import Array


@lru_cache(maxsize=64)
def points(noise: float) -> tuple[Array, Array]:
    x, y = (column.double().numpy().ravel() for column in make_data(noise))
    return x, y


def losses_of_lines(loss: str, noise: float, slopes: Array, intercepts: Array) -> Array:
    """In the precision of `slopes`. The result has their shape."""
    m, b = (torch.from_numpy(weights)[..., None, None] for weights in (slopes, intercepts))
    x, y = make_data(noise)
    lines = x * m + b
    losses = make_loss(loss)(lines, y.to(m.dtype).expand_as(lines), reduction="none")
    return losses.mean(dim=(-2, -1)).double().numpy()


@lru_cache(maxsize=64)
def best_line(loss: str, noise: float, bias: bool) -> tuple[float, list[float]]:
    """The lowest loss that the model can reach, and the m, or the m and b, that have it."""
    x, y = points(noise)
    if loss == "mse":
        lines = [np.polyfit(x, y, 1) if bias else [x @ y / (x @ x), 0]]
    elif bias:  # absolute error is lowest on a line through as many points as it has weights
        lines = [np.polyfit(x[[i, j]], y[[i, j]], 1) for i, j in combinations(range(len(x)), 2)]
    else:
        lines = [[slope, 0] for slope in y[x > 0] / x[x > 0]]
    slopes, intercepts = np.array(lines).round(12).T  # so that an exact fit has no loss at all
    losses = losses_of_lines(loss, noise, slopes, intercepts)
    best = losses.argmin()
    weights = [slopes[best], intercepts[best]] if bias else [slopes[best]]
    return float(losses[best]), [float(weight) for weight in weights]
