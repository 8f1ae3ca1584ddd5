"""Sentences about a run's schedule and about its progress."""

import math
from typing import Any

from core.formatting import count, rate
from core.training.history import History
from core.training.schedulers import SCHEDULERS
from core.training.settings import RunSettings
from ui.workspace.differences import describe, differences
from ui.workspace.playback import Playback
from ui.workspace.state import LessonState

SPENT = 1 / 20


def scheduler_remark(settings: RunSettings, history: History) -> str:
    if settings.scheduler == "constant" or (history.updates["lr"] != settings.lr).any():
        return ""
    scheduler = SCHEDULERS[settings.scheduler].label
    length = count(history.epochs_done, settings.epoch_name)
    return f"The scheduler ({scheduler}) never got to change the rate in {length}."


def is_spent(settings: RunSettings, history: History) -> bool:
    """Whether the schedule has left a rate at which more epochs would change next to nothing."""
    if not history.finished or history.failure:
        return False
    return bool(history.updates["lr"][-1] < SPENT * min(settings.lr, settings.suitable_rate))


def spent_remark(history: History) -> str:
    return (
        f"The schedule has brought the rate down to {rate(history.updates['lr'][-1])}, "
        "so Continue would change next to nothing. Train for more epochs from the start instead."
    )


def status(state: LessonState[Any], playback: Playback[Any]) -> list[str]:
    """What became of the run, and which settings its curves belong to. No result is given away."""
    if playback.request.failure:
        return [playback.request.failure]
    sentences, settings, updates = [], playback.settings, playback.shown[0]
    if playback.stopped and not playback.histories()[0].finished:
        if updates >= settings.updates_per_epoch:
            when = f"after {count(updates // settings.updates_per_epoch, 'epoch')}"
        elif updates:
            when = f"after {count(updates, 'update')} of the first epoch"
        else:
            when = "from before the first update"
        sentences.append(f"Stopped: the results are those {when}.")
    if changed := differences(settings, state.settings):
        sentences.append(
            f"The curves are still those of {describe(settings, changed)}: "
            "press Train to use the new settings."
        )
    return sentences


def progress_text(state: LessonState[Any], playback: Playback[Any]) -> str:
    phase, seconds = playback.phase, playback.seconds_left
    if phase == "paused":
        return "Paused"
    if phase == "queued":
        return f"Waiting: number {state.claims.pool.place_in_queue(playback.request)} in the queue"
    if seconds is None:
        return f"{playback.share_done:.0%}"
    left = f"{math.ceil(seconds)} s" if seconds < 90 else f"{round(seconds / 60)} min"
    return f"{playback.share_done:.0%}, about {left} left"


def steering_hint(state: LessonState[Any]) -> str:
    """What moving the rate will do in the middle of a run. The browser fills in the moment."""
    assert state.playback
    settings = state.playback.settings
    hint = "Moving it steers the run from # on."
    if settings.scheduler in ("constant", "by_hand"):
        return hint
    label = SCHEDULERS[settings.scheduler].label
    return f"{hint} Your rate then replaces “{label}”, whose run is kept to compare with."
