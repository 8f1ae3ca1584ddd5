"""The exact least-squares line."""

import numpy as np

from core.tables.column import Array


def best_line(x: Array, y: Array) -> tuple[float, float] | None:
    """The slope and the intercept, or None if x does not vary."""
    width = float(np.ptp(x))
    if not width:
        return None
    # Centred and scaled first, so that years lose no precision and tiny units do not underflow.
    centred = (x - x.mean()) / width
    rise = float(centred @ (y - y.mean()) / (centred @ centred))
    is_flat = abs(rise) <= 1e-12 * np.abs(y).max()  # what is left of a 0 after rounding
    slope = 0.0 if is_flat else rise / width
    return slope, float(y.mean() - slope * x.mean())
