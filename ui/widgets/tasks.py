"""Predict, run, explain: the list of a lesson's tasks, and the one that is open."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from classroom.answers import Answer
from classroom.texts import MOST_IN_AN_ANSWER
from core.feedback.tasks import Task
from ui.widgets.controls import bound
from ui.widgets.markdown import literal
from ui.widgets.navigation import go_to_task
from ui.widgets.session import current_workspace
from ui.widgets.student import name_and_hand_in, store_warning
from ui.workspace import attempts
from ui.workspace.state import LessonState
from ui.workspace.tasks import asked, task_at


def task_list(state: LessonState[Any]) -> None:
    answers = state.coursework.answers()
    for task in state.lesson.tasks.values():
        key = asked(state.lesson, task).task
        task_row(key, task.title, None if task is state.task else answers.get(key))
    name_and_hand_in(state.coursework)


def task_row(key: str, title: str, answer: Answer | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button(literal(title), key=f"open {key}", width=380, wrap=True):
            go_to_task(key)
        if answer:
            st.markdown(literal(_standing(answer)))


def _standing(answer: Answer) -> str:
    if answer.result:
        return answer.result.summary
    if answer.prediction is not None:
        return f"You predicted “{answer.prediction}”. Open it to see the run."
    if answer.attempts:
        return "Begun."
    return "Answered." if answer.written else ""


def navigation(state: LessonState[Any], task: Task) -> None:
    if state.attempt:
        explaining = st.popover("Explain it", key=state.key("explain"), on_change="rerun")
        if explaining.open:
            with explaining:
                _writing(state, task, "Why did it happen? Say it in your own words")
    in_a_lecture = current_workspace().presentation is not None  # which has its own Next
    if not in_a_lecture and (following := _following(state, task)) and st.button("Next task"):
        go_to_task(following)
    st.button("Leave the task", on_click=_locked(state, attempts.leave_task))


def _following(state: LessonState[Any], task: Task) -> str | None:
    """In the student's set if the task belongs to it, or else in the lesson."""
    key, task_set = asked(state.lesson, task).task, state.coursework.task_set()
    keys = [asked(state.lesson, one).task for one in state.lesson.tasks.values()]
    if task_set and key in task_set.tasks:
        keys = task_set.tasks
    later = keys[keys.index(key) + 1 :] if key in keys else []
    return next(filter(task_at, later), None)


def panel(state: LessonState[Any], task: Task) -> None:
    attempt, answer = state.attempt, attempts.stored_answer(state, task)
    solved = answer.result if answer and answer.is_solved and task.goal else None
    question = literal(task.question)
    if solved and not (attempt and attempt.judgement and attempt.judgement.success):
        question += " **You have solved it**, and that stays."
    with st.container(key="task"):
        st.markdown(question)
    store_warning(state.coursework)
    if task.is_written:
        _writing(state, task, "Your answer")
    elif attempt is None:
        _ask(state, task)
    elif judgement := attempt.judgement:
        text = f"**{literal(judgement.summary)}** {literal(judgement.explanation)}"
        (st.success if judgement.success else st.info)(text)
    else:
        predicted = f"You predicted “{attempt.prediction}”. " if attempt.prediction else ""
        st.info(literal(predicted + _state_of_run(state)))


def _state_of_run(state: LessonState[Any]) -> str:
    if state.playback and state.playback.stopped:
        return "The run was stopped before its end, so there is no answer yet. Press Continue."
    if not state.playback or state.playback.phase == "failed":
        return "The run could not be finished."
    return "The answer comes at the end of the run."


def _writing(state: LessonState[Any], task: Task, label: str) -> None:
    answer = attempts.stored_answer(state, task)
    saved = answer.written if answer else ""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound(
            st.text_area,
            label,
            state.key(f"written {task.id}"),
            state.typos.get(task.id, saved),
            lambda text: attempts.write(state, task, text),
            height=68,
            help=f"Up to {MOST_IN_AN_ANSWER:,} characters. Leaving the box saves it.",
        )
        st.button("Save", key="save writing")  # pressing it leaves the box
        if saved and task.id not in state.typos:
            st.markdown("Saved.", width="content")


def _ask(state: LessonState[Any], task: Task) -> None:
    key = state.key(f"prediction {task.id}")
    with st.container(horizontal=True, vertical_alignment="center"):
        if task.options:
            st.radio(
                "Your prediction",
                [option.text for option in task.options],
                index=None,
                format_func=literal,
                key=key,
                horizontal=True,
                help="You cannot change it afterwards.",
            )
        st.button(
            "Run it",
            type="primary",
            on_click=_locked(state, lambda _: _commit(state, task, st.session_state.get(key))),
            disabled=bool(task.options) and st.session_state.get(key) is None,
        )
        if task.goal:
            st.markdown("Set the controls first, or run it as it is to see what is wrong.")


def _commit(state: LessonState[Any], task: Task, prediction: str | None) -> None:
    if prediction is not None or not task.options:
        attempts.commit(state, task, prediction)


def _locked(
    state: LessonState[Any], action: Callable[[LessonState[Any]], None]
) -> Callable[[], None]:
    def act() -> None:
        with state.lock:
            action(state)

    return act
