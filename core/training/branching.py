"""Runs that share a beginning: one that is continued, or whose rate is steered by hand."""

from dataclasses import dataclass
from typing import Generic

import numpy as np

from core.training.history import Array, History
from core.training.rate_changes import MOST_CHANGES, read_changes, write_changes
from core.training.settings import RunSettings, S

STEPS_FOR_A_SMOOTH_PAST = 20


@dataclass(frozen=True)
class Branch(Generic[S]):
    settings: S
    is_exact: bool  # whether the updates before the branch have the very rates that they had


def branch(settings: S, history: History, update: int, rate: float) -> Branch[S]:
    """The run that goes as `history` went until that update, and on from there at `rate`."""
    past = history.updates["lr"][:update]
    starts = np.flatnonzero(np.diff(past, prepend=settings.lr))
    is_exact = len(starts) < MOST_CHANGES
    if is_exact:
        changes = {int(start): float(past[start]) for start in starts}
    else:  # a link cannot hold a rate for each update
        stretches = np.array_split(np.arange(update), STEPS_FOR_A_SMOOTH_PAST)
        changes = {int(rows[0]): float(f"{past[rows].mean():.3g}") for rows in stretches}
    steered = settings.replace(scheduler="by_hand", changes=write_changes(changes | {update: rate}))
    return Branch(steered.canonical(), is_exact)


def before_last_change(settings: S) -> S | None:
    """The run that a steered one branched from, if there is a branch within its length."""
    if settings.scheduler != "by_hand":
        return None
    changes = read_changes(settings.changes)
    if not changes or not 0 < max(changes) < settings.total_updates:
        return None
    del changes[max(changes)]
    scheduler = "by_hand" if changes else "constant"
    return settings.replace(scheduler=scheduler, changes=write_changes(changes))


def shared_updates(settings: RunSettings, earlier: RunSettings, history: History) -> int:
    """How many of the earlier run's recorded updates are also those of `settings`."""
    known = min(history.updates.rows, settings.total_updates)
    if history.failure:
        known = min(known, history.epochs_done * earlier.updates_per_epoch)
    if _without(settings, "more_epochs") == _without(earlier, "more_epochs"):
        return known
    rate_settings = ("lr", "scheduler", "more_epochs")
    if settings.scheduler != "by_hand":
        return 0
    if _without(settings, *rate_settings) != _without(earlier, *rate_settings):
        return 0
    differing = np.flatnonzero(_rates_by_hand(settings, known) != history.updates["lr"][:known])
    return int(differing[0]) if len(differing) else known


def _without(settings: RunSettings, *names: str) -> RunSettings:
    defaults = {name: getattr(type(settings), name) for name in names if name in settings.fields()}
    return settings.replace(**defaults).canonical()


def _rates_by_hand(settings: RunSettings, updates: int) -> Array:
    rates = np.full(updates, settings.lr)
    for update, rate in read_changes(settings.changes).items():
        rates[update:] = rate
    return rates
