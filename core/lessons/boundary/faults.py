"""What can be wrong inside a network. Each is looked for in the run itself, not in its settings."""

from dataclasses import dataclass

import numpy as np

from core.feedback.suggestions import Changes
from core.lessons.boundary.network import Health
from core.lessons.boundary.settings import BoundarySettings
from core.training.history import History

VANISHED = 100  # times smaller in the first layer than in the last


@dataclass(frozen=True)
class Fault:
    cause: str
    remedies: list[Changes]


def fault_of(settings: BoundarySettings, history: History) -> Fault | None:
    if history.failure or "health" not in history.facts:
        return None
    checks = (_equal_weights, _crushed_weights, _dead_units, _saturated_units, _vanishing_gradients)
    return next(filter(None, (check(settings, history) for check in checks)), None)


def _equal_weights(settings: BoundarySettings, history: History) -> Fault | None:
    *hidden, _ = settings.network.layers(history.epochs["weights"][[0, -1], -1])
    are_copies = all(np.allclose(matrix, matrix[:, :1], atol=1e-3) for matrix, _ in hidden)
    if not hidden or settings.init_scale > 0 or not are_copies:
        return None
    cause = "Its weights started equal, so the units of a layer get equal gradients and stay equal."
    return Fault(cause, [{"init_scale": 1}])


def _crushed_weights(settings: BoundarySettings, history: History) -> Fault | None:
    layers = settings.network.layers(history.epochs["weights"][-1:, -1])
    if not settings.is_penalised or all(matrix.abs().max() > 0.05 for matrix, _ in layers):
        return None
    weaker = {"strength": float(f"{settings.strength / 30:.1g}")}
    return Fault("The penalty has pressed a whole layer's weights to 0.", [weaker])


def _dead_units(settings: BoundarySettings, history: History) -> Fault | None:
    is_dead = history.facts["health"] == Health.DEAD
    layers = np.split(is_dead, np.cumsum(settings.hidden_widths)[:-1])
    if not is_dead.any() or all(layer.mean() < 0.5 for layer in layers):
        return None
    cause = (
        f"Dead ReLUs, {is_dead.sum()} of {len(is_dead)}, give 0 for every training point, "
        "so no gradient passes them."
    )
    return Fault(cause, [*_gentler_rate(settings), {"activation": "tanh"}])


def _vanishing_gradients(settings: BoundarySettings, history: History) -> Fault | None:
    sizes = np.median(history.epochs["gradient_sizes"][1:], axis=0)
    first, last = sizes[0], sizes[-1]
    if len(settings.hidden_widths) < 2 or not 0 < VANISHED * first < last:
        return None
    times = float(f"{last / first:.2g}")
    cause = (
        f"The gradients vanish: the first layer's are {times:,.0f} times smaller than the last's."
    )
    adam = {"optimizer": "adam", "lr": settings.replace(optimizer="adam").suitable_rate}
    remedies: list[Changes] = [{"activation": "tanh"}, {"activation": "tanh"} | adam]
    return Fault(cause, [*remedies, {"init_scale": 1}, {"widths": "4,2"} | adam])


def _saturated_units(settings: BoundarySettings, history: History) -> Fault | None:
    is_saturated = history.facts["health"] == Health.SATURATED
    if not is_saturated.any() or is_saturated.mean() < 0.5:
        return None
    cause = (
        f"Saturated units, {is_saturated.sum()} of {len(is_saturated)}, sit on the flat ends of "
        "their activation, where hardly any gradient passes."
    )
    return Fault(cause, [*_gentler_rate(settings), {"init_scale": 1}])


def _gentler_rate(settings: BoundarySettings) -> list[Changes]:
    return [{"lr": min(settings.lr, settings.suitable_rate)}]
