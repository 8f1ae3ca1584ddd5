"""What to change about a run that went wrong."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from core.history import History
from core.lesson import S
from core.settings import Settings
from core.verdicts import Outcome, Verdict
from core.verdicts.by_shape import overfitting_from

Changes = dict[str, Any]


def remedy(settings: S, history: History, verdict: Verdict) -> S | None:
    """The first suggestion that the controls' ranges allow and that changes the run."""
    if verdict.outcome is Outcome.CONVERGED:
        return None
    for changes in _suggestions(settings, history, verdict):
        better = settings.adjusted(changes)[0]
        if better.essence() != settings.essence():
            return better
    return None


def _suggestions(settings: Settings, history: History, verdict: Verdict) -> Iterator[Changes]:
    outcome, suitable = verdict.outcome, settings.suitable_rate
    if not history.epochs:
        if "lowest_position" in history.facts:
            yield _start_near(settings, history.facts["lowest_position"])
        return
    if history.failure and history.failure.outside_domain and not history.facts["has_floor"]:
        return  # at any rate, this slope leads out of the domain
    if outcome is Outcome.OVERFITTING:
        yield {"epochs": overfitting_from(history), "more_epochs": 0}
    if settings.trouble:
        yield settings.trouble[1]
    yield from _undo_sabotage(settings)

    peak = float(history.updates["lr"].max()) if history.updates else settings.lr
    if peak > 1.001 * settings.lr:
        yield {"final_lr": None}  # the "drop" went upwards
    calmer = {"lr": f"{min(settings.lr / 2, suitable):.2g}"}
    unruly = outcome in (Outcome.DIVERGED, Outcome.OSCILLATING) or verdict.overshoots
    if not settings.clears_gradients:
        yield {"zero_grad": True, "lr": min(settings.lr, suitable) if unruly else suitable}
    if outcome is Outcome.LOCAL_MINIMUM:
        start = _start_near(settings, history.facts["lowest_position"])
        yield start | {"lr": min(settings.lr, suitable)}
    elif outcome is Outcome.DIVERGED:
        yield calmer
    elif outcome is Outcome.OSCILLATING or (unruly and settings.scheduler == "constant"):
        noisy = settings.uses_chance and settings.lr < 50 * suitable
        if noisy and settings.scheduler == "constant":
            yield {"scheduler": "cosine"}  # the noise of sampling dies down only with the rate
        yield calmer
    else:
        yield from _speed_up(settings, history, outcome)


def _undo_sabotage(settings: Settings) -> Iterator[Changes]:
    """Settings that spoil a run whatever its rate."""
    if getattr(settings, "order", None) == "sorted":
        yield {"order": "shuffled"}
    if settings.uses("weight_decay") and settings.value("weight_decay") > 0.01:
        yield {"weight_decay": None}
    if getattr(settings, "dropout", 0) > 0.6:
        yield {"dropout": 0.2}


def _speed_up(settings: Settings, history: History, outcome: Outcome) -> Iterator[Changes]:
    suitable, rates = settings.suitable_rate, history.updates["lr"]
    longer = {f"{settings.unit}s": 4 * settings.total_epochs, "more_epochs": 0}
    if rates[len(rates) // 2 :].mean() < settings.lr / 20:  # the schedule has choked the run
        yield {"scheduler": "cosine", "lr": min(max(settings.lr, suitable), 5 * suitable)}
    if settings.lr < suitable / (2 if outcome is Outcome.TOO_SLOW else 20):
        yield {"lr": suitable}
    if settings.lr > 10 * suitable and outcome is Outcome.STUCK:
        yield {"lr": suitable, **longer}  # large steps have wrecked the weights
    if outcome is Outcome.STUCK:
        if "lowest_position" in history.facts:
            yield _start_near(settings, history.facts["best_position"])
        if history.last("accuracy") > history.last("validation_accuracy") + 0.05:
            yield {"train_size": None}
        yield {"hidden": 3 * getattr(settings, "hidden", 0)}
    yield longer
    yield {"lr": max(settings.lr, suitable)}
    yield {"optimizer": "adam", "lr": settings.but(optimizer="adam").suitable_rate}


def _start_near(settings: Any, position: list[float]) -> Changes:
    """A little to one side of the point, where there is a function and a descent to watch."""
    landscape = settings.landscape
    for sides in product((-0.04, 0.04), repeat=len(position)):
        start = [
            round(float(at) + side * (high - low), 3)
            for at, side, (low, high) in zip(position, sides, landscape.ranges, strict=True)
        ]
        if landscape.is_near(start, reach=1) and np.isfinite(landscape.heights(*start)).all():
            return dict(zip(("start", "start_y"), start, strict=False))
    return {}
