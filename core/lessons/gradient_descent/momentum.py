"""The part of each step that an optimizer carries over from earlier gradients."""

import numpy as np

from core.lessons.gradient_descent.settings import DescentSettings
from core.training.history import Array, History

ADAM_EPSILON = 1e-8  # PyTorch's default


@np.errstate(all="ignore")
def carried_moves(settings: DescentSettings, history: History) -> Array | None:
    """[step, axis], or None for an optimizer that is not known to carry anything."""
    updates = history.updates
    rates = updates["lr"][:, None]
    match settings.optimizer:
        case "momentum":
            carried = settings.momentum * _before_each(updates["momentum_buffer"])
        case "nesterov":
            carried = settings.momentum**2 * _before_each(updates["momentum_buffer"])
        case "adam" | "adamw":
            t = np.arange(1, updates.rows + 1)[:, None]
            direction = settings.beta1 * _before_each(updates["exp_avg"]) / (1 - settings.beta1**t)
            size = np.sqrt(updates["exp_avg_sq"] / (1 - settings.value("beta2") ** t))
            carried = direction / (size + ADAM_EPSILON)
        case _:
            return None
    moves: Array = -rates * carried
    return moves


def _before_each(state: Array) -> Array:
    return np.concatenate([np.zeros_like(state[:1]), state[:-1]])
