"""How much a score would differ on other rows. A smaller difference proves nothing."""

import math

import numpy as np

from core.training.history import Array


def noise_of_mean(values: Array) -> float:
    """Two standard errors, and more for very few rows (close to Student's t at 95%)."""
    rows = len(values)
    if rows < 2:
        return math.inf
    with np.errstate(all="ignore"):
        return float((2 + 4 / (rows - 1)) * values.std(ddof=1) / math.sqrt(rows))


def noise_of_difference(one: Array, other: Array) -> float:
    """Row by row if possible, since a row that is hard for one model is hard for the other."""
    if len(one) == len(other):
        return noise_of_mean(one - other)
    return math.hypot(noise_of_mean(one), noise_of_mean(other))


def noise_of_accuracy(accuracy: float, rows: int) -> float:
    return 2 * math.sqrt(accuracy * (1 - accuracy) / rows)
