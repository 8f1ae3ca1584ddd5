"""Predict, run, explain: the list of a lesson's tasks, and the one that is open."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core.training.run import Weights
from core.feedback.tasks import Task, tasks_of
from ui import words
from ui.attempts import Attempt, hand_in
from ui.widgets.controls import bound
from ui.charts.parts import Curve
from ui.workspace.links import with_task
from ui.state import Page


def task_list(page: Page[Any]) -> None:
    for task in tasks_of(page.lesson.name).values():
        attempt = page.attempts.get(task.id)
        with st.container(horizontal=True, vertical_alignment="center"):
            opening = partial(_open, page, task)
            st.button(task.title, on_click=opening, help="Opens this task.", width=260)
            if attempt and attempt.judgement:
                st.markdown(words.literal(attempt.judgement.summary))

    done = [a for opened in Page.opened() for a in opened.attempts.values() if a.scene]
    name = st.session_state.get("student", "")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound(
            st.text_input,
            "Your name",
            "student name",
            name,
            lambda typed: st.session_state.update(student=typed),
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
    st.markdown("Answers are not stored. Download them before you close or reload this tab.")


def navigation(page: Page[Any], task: Task) -> None:
    tasks = list(tasks_of(page.lesson.name).values())
    for following in tasks[tasks.index(task) + 1 :][:1]:
        st.button("Next task", on_click=_open, args=(page, following), help=following.title)
    st.button("Leave the task", on_click=_leave, args=(page,), help="Unlocks all the controls.")


def panel(
    page: Page[Any], task: Task, curves: Sequence[Curve[Any]], weights: Weights | None
) -> None:
    attempt = page.attempt
    st.markdown(words.literal(task.question))
    if attempt is None:
        _ask(page, task)
        return
    if all(curve.history.finished for curve in curves) and not attempt.judgement:
        runs = [(curve.settings, curve.history) for curve in curves]
        attempt.judgement = task.judge(runs, attempt.prediction, weights)
    if judgement := attempt.judgement:
        text = f"**{words.literal(judgement.summary)}** {words.literal(judgement.explanation)}"
        (st.success if judgement.success else st.info)(text)
    else:
        st.info(
            f"You predicted “{words.literal(attempt.prediction)}”."
            if attempt.prediction
            else "Running…"
        )


def _ask(page: Page[Any], task: Task) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        prediction = None
        if task.options:
            prediction = st.radio(
                "Your prediction",
                [option.text for option in task.options],
                index=None,
                key=page.key(f"prediction {task.id}"),
                horizontal=True,
                help="You cannot change it afterwards.",
            )
        st.button(
            "Run it",
            type="primary",
            on_click=_commit,
            args=(page, task, prediction),
            disabled=bool(task.options) and prediction is None,
            help="Commits to your answer, and runs the experiment.",
        )
        if task.goal:
            st.markdown(
                "Set the controls in the sidebar first, or run it as it is to see what is wrong."
            )


def _commit(page: Page[Any], task: Task, prediction: str | None) -> None:
    earlier = page.attempts.get(task.id)
    prediction = st.session_state.get(page.key(f"prediction {task.id}"), prediction)
    number = earlier.number + 1 if earlier else 1
    page.attempts[task.id] = Attempt(page.lesson.title, task, page.settings, prediction, number)


def _open(page: Page[Any], task: Task) -> None:
    earlier = page.attempts.get(task.id)
    experiment = with_task(page.lesson, page.experiment, task, {})
    page.update(**vars(replace(experiment, settings=earlier.settings) if earlier else experiment))
    st.session_state["scroll to top"] = st.session_state.get("scroll to top", 0) + 1


def _leave(page: Page[Any]) -> None:
    """An unanswered task's experiment would give its answer away."""
    if page.attempt:
        page.update(task=None)
    else:
        page.update(task=None, settings=page.lesson.default, kept=())
