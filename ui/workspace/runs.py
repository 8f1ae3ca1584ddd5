"""The one path from an experiment to its runs. A quick lesson is one that starts by itself."""

from dataclasses import replace
from typing import Any

from core.steps import InputError
from core.training.cost import check_cost
from core.training.settings import S
from jobs.request import Priority, Request
from jobs.training import Training
from ui.workspace.playback import Playback
from ui.workspace.state import LessonState


def bring_up_to_date(state: LessonState[S]) -> Playback[S] | None:
    """Start what the controls, Train, a race, a remedy or a task ask for, and move on in it."""
    with state.lock:
        playback, experiment = state.playback, state.experiment
        running = playback.experiment.runs if playback else []
        follows_controls = state.lesson.starts_by_itself or state.task
        if not state.settings.can_run or (state.conceals_run and not state.lesson.starts_by_itself):
            state.forget_runs()
        elif state.wants_training or (follows_controls and running != experiment.runs):
            start(state, state.settings, restart=True)
        elif playback:
            on_screen = state.settings if follows_controls else playback.settings
            wanted = replace(experiment, settings=on_screen)
            if running != wanted.runs:  # kept runs have come or gone
                start(state, on_screen, restart=False)
            elif wanted != playback.experiment:
                playback.experiment = wanted
        state.wants_training = False
        if state.playback:
            state.playback.tick()
        return state.playback


def start(state: LessonState[S], settings: S, restart: bool) -> bool:
    """Unless it is to `restart`, what was played out, paused or stopped stays so.

    If the runs are refused, the page gets a notice and keeps those that it has.
    """
    experiment, earlier = replace(state.experiment, settings=settings), state.playback
    jobs = [Training(run) for run in experiment.runs]
    paced = not state.lesson.starts_by_itself
    shown = dict(zip(earlier.experiment.runs, earlier.shown, strict=True)) if earlier else {}
    if restart:
        shown.pop(experiment.runs[0], None)
    elif earlier and experiment.runs[0] not in shown:
        shown[experiment.runs[0]] = min(jobs[0].branch_from(earlier.jobs[0]), earlier.shown[0])
    jobs[0].keeps_checkpoints = paced
    try:
        request = submit(state, "runs", jobs)
    except InputError as refusal:
        state.notices = [str(refusal)]
        if not paced:  # its chart must never belong to other settings than its controls
            state.forget_runs()
        return False
    request.jobs[0].keeps_checkpoints = paced
    positions = [
        min(shown.get(run, 0), job.history.updates.rows)
        for run, job in zip(experiment.runs, request.jobs, strict=True)
    ]
    state.playback = playback = Playback(experiment, request, positions, paced)
    if earlier and not restart:
        playback.started_at = earlier.started_at
        playback.stopped, request.paused = earlier.stopped, earlier.request.paused
    return True


def submit(state: LessonState[Any], name: str, jobs: list[Training]) -> Request[Training]:
    for job in jobs:
        check_cost(job.settings, job.cost)
    priority = Priority.QUICK if state.lesson.starts_by_itself else Priority.NORMAL
    return state.claims.submit(name, jobs, priority)


def go_on(state: LessonState[S]) -> None:
    """A stopped run finishes its epochs; a finished one gets its planned number again."""
    playback = state.playback
    assert playback
    if playback.stopped:
        playback.resume()
    else:
        _add_epochs(state, playback.settings)


def _add_epochs(state: LessonState[S], settings: S) -> None:
    longer, notices = settings.adjusted({"more_epochs": settings.total_epochs})
    if start(state, longer, restart=False):
        if state.settings == settings:
            state.update(settings=longer)
        state.notices = notices
