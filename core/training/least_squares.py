"""The exact best fit of a linear model, which gradient descent is measured against."""

import numpy as np

from core.training.history import Record
from core.training.problem import Batch


def least_squares(data: Batch) -> Record:
    """The position is a weight for each input, then the bias."""
    inputs, targets = (part.double().numpy() for part in data)
    # Centred first, so that inputs far from zero, such as years, lose no precision.
    centre, level = inputs.mean(axis=0), targets.mean()
    inputs, targets = inputs - centre, targets.ravel() - level
    weights = np.linalg.lstsq(inputs, targets)[0]
    return {
        "best_loss": float(np.mean((inputs @ weights - targets) ** 2)),
        "best_position": [*weights.tolist(), float(level - centre @ weights)],
    }
