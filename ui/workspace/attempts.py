"""A student's work on the open task. The page goes on only once the store has it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs

from classroom import answers
from classroom.answers import Answer, Line, Result
from classroom.store import StoreError
from core.feedback.tasks import Judgement, Task
from core.training.settings import S
from ui.charts.parts import Curve, thin
from ui.workspace.differences import describe
from ui.workspace.experiment import with_task
from ui.workspace.links import from_query
from ui.workspace.state import Attempt, LessonState
from ui.workspace.tasks import asked

POINTS_STORED = 120


def stored_answer(state: LessonState[Any], task: Task) -> Answer | None:
    return state.coursework.answers().get(asked(state.lesson, task).task)


def catch_up(state: LessonState[S]) -> None:
    """Take up what was committed in another tab, on another device, or before a restart."""
    task = state.task
    if task is None:
        return
    answer = stored_answer(state, task)
    if answer is None or not answer.attempts:
        state.committed = None
    elif state.attempt is None:
        queries = [answer.tried, answer.result.query if answer.result else ""]
        tried = [_settings_of(state, query).canonical() for query in queries if query]
        if answer.prediction is not None or state.settings.canonical() in tried:
            state.committed = Attempt(task.id, state.settings, answer.prediction)


def commit(state: LessonState[Any], task: Task, prediction: str | None) -> None:
    work, question = state.coursework, asked(state.lesson, task)
    try:
        if prediction is None:
            answers.attempt(work.store, work.student(), question, state.link)
        else:
            answers.predict(work.store, work.student(), question, prediction)
    except StoreError as error:
        state.notices = [f"Your answer was not taken. {error}"]
        return
    state.notices = []
    catch_up(state)


def write(state: LessonState[Any], task: Task, text: str) -> None:
    work = state.coursework
    try:
        answers.write(work.store, work.student(), asked(state.lesson, task), text)
    except StoreError as error:
        state.notices, state.typos[task.id] = [f"Your answer was not saved. {error}"], text
    else:
        state.notices = []
        state.typos.pop(task.id, None)


def record(
    state: LessonState[S], task: Task, judgement: Judgement, curves: Sequence[Curve[S]]
) -> None:
    result = Result(
        judgement.success,
        judgement.summary,
        judgement.explanation,
        right_answer=judgement.right_answer,
        settings=describe(state.settings, list(task.unlocked)),
        query=state.link,
        score=judgement.score,
        rank=judgement.rank,
        lines=[_line(curve) for curve in curves],
    )
    work = state.coursework
    try:
        answers.record(work.store, work.student(), asked(state.lesson, task).task, result)
    except StoreError as error:
        state.notices = [f"This result was not saved. {error}"]


def open_task(state: LessonState[S], task: Task) -> None:
    """A challenge opens where it was solved, or else where it was left."""
    experiment = with_task(state.lesson, state.experiment, task, {})
    answer = stored_answer(state, task)
    if answer and task.goal and answer.attempts:
        query = answer.result.query if answer.result and answer.is_solved else answer.tried
        experiment = replace(experiment, settings=_settings_of(state, query))
    if not state.task:
        state.before_task = state.experiment
    state.edit(experiment)


def leave_task(state: LessonState[S]) -> None:
    """An unanswered task's experiment would give its answer away, so it does not stay."""
    before = replace(state.before_task, projector=state.experiment.projector)
    if not state.attempt:
        state.edit(before)
        return
    hidden = {name: before.settings.chosen(name) for name in before.hide if name != "preset"}
    settings = state.settings.adjusted(hidden)[0]
    state.update(task=None, settings=settings, hide=before.hide)


def _settings_of(state: LessonState[S], query: str) -> S:
    return from_query(state.lesson, parse_qs(query))[0].settings


def _line(curve: Curve[Any]) -> Line:
    losses = curve.history.epochs["loss"]
    epochs = [
        epoch for epoch in thin(losses, POINTS_STORED).tolist() if math.isfinite(losses[epoch])
    ]
    return Line(curve.label, epochs, [float(f"{losses[epoch]:.5g}") for epoch in epochs])
