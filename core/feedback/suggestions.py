"""Ideas for a better run that hold in every lesson.

A rate only ever moves towards the suitable one, and a schedule towards cosine, so that following
one idea after another cannot lead back to the start.
"""

from collections.abc import Iterator
from typing import Any

from core.feedback import rates
from core.feedback.verdict import Outcome, Verdict
from core.training.history import History
from core.training.settings import RunSettings

Changes = dict[str, Any]
FAR = 10  # a rate this many times off the suitable one is to blame


def shared_suggestions(
    settings: RunSettings, history: History, verdict: Verdict
) -> Iterator[Changes]:
    if verdict.outcome is Outcome.ONLY_GUESSING or not history.epochs:
        return
    if verdict.outcome is Outcome.OVERFITTING:
        yield with_length(settings, max(int(history.epochs["validation_loss"].argmin()), 1))
        return
    if settings.uses("weight_decay") and settings.value("weight_decay") > 0.01:
        yield {"weight_decay": None}
    if is_unruly(verdict):
        yield from _calm_down(settings, history, verdict)
    else:
        yield from _speed_up(settings, history, verdict)


def is_unruly(verdict: Verdict) -> bool:
    return verdict.overshoots or not verdict.outcome.is_sound


def rate_is_to_blame(settings: RunSettings, history: History) -> bool:
    is_near = settings.suitable_rate / FAR <= settings.lr <= FAR * settings.suitable_rate
    return not is_near or rates.is_spent(settings, history) or rates.is_choked(settings, history)


def with_length(settings: RunSettings, epochs: int) -> Changes:
    """A fresh plan of this many epochs, with none added by Continue."""
    changes = {settings.length_setting: epochs}
    return changes | {"more_epochs": 0} if settings.total_epochs > settings.length else changes


def with_rate(lr: float) -> Changes:
    return {"lr": float(f"{lr:.2g}")}


def _calm_down(settings: RunSettings, history: History, verdict: Verdict) -> Iterator[Changes]:
    suitable, used = settings.suitable_rate, history.updates["lr"]
    if rates.highest(settings, history) > 1.001 * settings.lr:  # it was raised along the way
        yield {"scheduler": "cosine"} | with_rate(min(settings.lr, suitable))
    # The noise of sampling dies down only with the rate.
    ends_high = verdict.outcome.is_sound and used[-1] > settings.lr / FAR
    if ends_high and settings.uses_chance and settings.lr < 50 * suitable:
        yield {"scheduler": "cosine"}
    if settings.lr > suitable / 3:
        yield with_rate(min(settings.lr / 3, suitable))
    if ends_high:
        yield {"scheduler": "cosine"}


def _speed_up(settings: RunSettings, history: History, verdict: Verdict) -> Iterator[Changes]:
    suitable = settings.suitable_rate
    if rates.is_spent(settings, history):
        yield with_length(settings, settings.total_epochs)
    elif rates.is_choked(settings, history):
        yield {"scheduler": "cosine"} | with_rate(min(max(settings.lr, suitable), 5 * suitable))
    if settings.lr < suitable / FAR:
        yield with_rate(suitable)
    if verdict.outcome is Outcome.STUCK and settings.lr > FAR * suitable:
        yield with_rate(suitable)  # long strides have wrecked the weights
    if verdict.outcome is not Outcome.STUCK or "validation_loss" not in history.epochs:
        yield with_length(settings, 4 * settings.total_epochs)
    if settings.optimizer != "adam":
        yield {"optimizer": "adam", "lr": settings.replace(optimizer="adam").suitable_rate}
