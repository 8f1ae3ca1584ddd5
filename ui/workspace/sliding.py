"""What a slider or a handle does to the experiment: it sets a value, or it steers the rate."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic

from core.feedback.comparisons import MOST_KEPT
from core.training.branching import STEPS_FOR_A_SMOOTH_PAST, branch
from core.training.rate_changes import read_changes
from core.training.schedulers import SCHEDULERS
from core.training.settings import S
from ui.workspace import runs
from ui.workspace.differences import describe, differences
from ui.workspace.drag import Drag
from ui.workspace.experiment import Experiment
from ui.workspace.state import LessonState


@dataclass(frozen=True)
class Slide(Generic[S]):
    experiment: Experiment[S]
    notices: list[str]
    steers_from: int | None = None


def can_steer(state: LessonState[Any]) -> bool:
    hidden = {"lr", "scheduler", "changes"} & set(state.experiment.hide)
    return bool(state.playback) and not hidden and not state.is_locked("changes")


def steers_from(state: LessonState[Any]) -> int | None:
    """After a branch, the rate's slider goes on acting there, until a network's run is over."""
    is_over = not state.lesson.starts_by_itself and (not state.playback or state.playback.ended)
    return None if is_over else state.steers_from


def slider_rate(state: LessonState[Any]) -> float:
    update = steers_from(state)
    rate: float = read_changes(state.settings.changes).get(update or -1, state.settings.lr)
    return rate


def slid(state: LessonState[S], values: Mapping[str, Any], update: int | None) -> Slide[S]:
    """`update` is the moment on screen, if that is in the middle of the run."""
    settings, notices = state.changed(values)
    update, playback = update or steers_from(state), state.playback
    if not (set(values) == {"lr"} and update and playback and can_steer(state)):
        return Slide(replace(state.experiment, settings=settings), notices)

    old, history = playback.settings, playback.jobs[0].history
    update = min(update, history.updates.rows)
    new = branch(old, history, update, settings.lr)
    kept = state.experiment.kept
    # Alone on the chart, a run that was steered or constant is drawn as the new one's ghost.
    replaces_scheduler = old.scheduler not in ("constant", "by_hand")
    if (replaces_scheduler or kept) and update != steers_from(state) and not state.task:
        kept = tuple(dict.fromkeys([*kept, old.canonical()]))[-MOST_KEPT:]
    if pending := differences(old, state.settings):
        notices.append(
            f"Steering goes on with this run, so the controls are back to {describe(old, pending)}."
        )
    if not new.is_exact:
        notices.append(
            f"The rates of {SCHEDULERS[old.scheduler].label} so far became "
            f"{STEPS_FOR_A_SMOOTH_PAST} steps, which a link can hold. So the run was trained "
            "again from its start, and its past differs a little."
        )
    return Slide(replace(state.experiment, settings=new.settings, kept=kept), notices, update)


def drag_numbered(state: LessonState[S], number: int) -> Drag[S]:
    if state.drag is None or state.drag.number != number:
        state.drag = Drag(number, state.claims.pool.cache)
        state.claims.release("remedy")  # for a run that the hand is leaving
    return state.drag


def commit(state: LessonState[S], slide: Slide[S]) -> None:
    state.drag = None
    state.claims.release("preview")
    state.edit(slide.experiment)
    state.notices, state.steers_from = slide.notices, slide.steers_from
    playback = state.playback
    if slide.steers_from and playback and not state.lesson.starts_by_itself:
        stays_paused = playback.phase == "paused"
        if runs.start(state, state.settings, restart=False) and state.playback:
            state.playback.pause(slide.steers_from)
            if not stays_paused:
                state.playback.resume()
