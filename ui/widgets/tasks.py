"""Predict, run, explain: the list of a lesson's tasks, and the one that is open."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core.feedback.tasks import Task
from ui.widgets.controls import bound
from ui.widgets.hand_in import hand_in
from ui.widgets.markdown import literal
from ui.widgets.session import current_workspace
from ui.workspace.attempts import Attempt
from ui.workspace.experiment import with_task
from ui.workspace.state import LessonState


def task_list(state: LessonState[Any]) -> None:
    for task in state.lesson.tasks.values():
        attempt = state.attempts.get(task.id)
        with st.container(horizontal=True, vertical_alignment="center"):
            opening = partial(_open, state, task)
            st.button(task.title, on_click=opening, help="Opens this task.", width=260)
            if attempt and attempt.judgement:
                st.markdown(literal(attempt.judgement.summary))

    workspace = current_workspace()
    done = [a for opened in workspace.lessons.values() for a in opened.attempts.values() if a.chart]
    name = workspace.student
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound(
            st.text_input,
            "Your name",
            "student name",
            name,
            lambda typed: setattr(workspace, "student", typed),
            help="It goes at the top of the page that you hand in, and nowhere else.",
            max_chars=80,
            width=260,
        )
        st.download_button(
            "Download my answers",
            partial(hand_in, name, done),
            "descent-lab-answers.html",
            help="One page with your predictions, answers and charts from all the lessons.",
            on_click="ignore",
            disabled=not done,
        )
    st.markdown("Answers are not stored. Download them before you close this tab.")


def navigation(state: LessonState[Any], task: Task) -> None:
    tasks = list(state.lesson.tasks.values())
    for following in tasks[tasks.index(task) + 1 :][:1]:
        st.button("Next task", on_click=_open, args=(state, following), help=following.title)
    st.button("Leave the task", on_click=_leave, args=(state,), help="Unlocks all the controls.")


def panel(state: LessonState[Any], task: Task) -> None:
    attempt = state.attempt
    st.markdown(literal(task.question))
    if attempt is None:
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


def _ask(state: LessonState[Any], task: Task) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        prediction = None
        if task.options:
            prediction = st.radio(
                "Your prediction",
                [option.text for option in task.options],
                index=None,
                key=state.key(f"prediction {task.id}"),
                horizontal=True,
                help="You cannot change it afterwards.",
            )
        st.button(
            "Run it",
            type="primary",
            on_click=_commit,
            args=(state, task, prediction),
            disabled=bool(task.options) and prediction is None,
            help="Commits to your answer, and runs the experiment.",
        )
        if task.goal:
            st.markdown(
                "Set the controls in the sidebar first, or run it as it is to see what is wrong."
            )


def _commit(state: LessonState[Any], task: Task, prediction: str | None) -> None:
    earlier = state.attempts.get(task.id)
    prediction = st.session_state.get(state.key(f"prediction {task.id}"), prediction)
    number = earlier.number + 1 if earlier else 1
    state.attempts[task.id] = Attempt(state.lesson.title, task, state.settings, prediction, number)


def _open(state: LessonState[Any], task: Task) -> None:
    earlier = state.attempts.get(task.id)
    experiment = with_task(state.lesson, state.experiment, task, {})
    state.edit(replace(experiment, settings=earlier.settings) if earlier else experiment)
    current_workspace().scrolls += 1


def _leave(state: LessonState[Any]) -> None:
    """An unanswered task's experiment would give its answer away."""
    if state.attempt:
        state.update(task=None)
    else:
        state.update(task=None, settings=state.lesson.default, kept=())
