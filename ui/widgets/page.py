"""The parts of the screen that every lesson page has, in the order in which a page calls them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from core.training.settings import S
from ui.deployment import STATIC, url
from ui.stage.stage import Stage
from ui.stage.view import View
from ui.widgets import compare, export, lecture, share, tasks, teaching
from ui.widgets.component import mount
from ui.widgets.markdown import literal
from ui.widgets.session import current_workspace, link_on_arrival
from ui.workspace import attempts, runs
from ui.workspace.state import LessonState

SECONDS_FOR_A_QUICK_RUN = 0.3  # after that, the stage shows its progress


def open_lesson(view: View[S]) -> LessonState[S]:
    """The visitor's state on this page. If they have just arrived, it follows their link."""
    state = current_workspace().state_of(view.lesson)
    if st.session_state.get("open lesson") != view.lesson.name:
        query, is_from_menu = link_on_arrival(), st.session_state.get("has arrived before")
        with state.lock:
            before = state.experiment
            if query or not is_from_menu:
                state.open_link(query)
            if not is_from_menu and state.experiment != before:  # a link starts afresh
                state.forget_runs()
        st.session_state["open lesson"] = view.lesson.name
    state.page_shows_run = False
    with state.lock:
        attempts.catch_up(state)
    task = f"/{state.task.id}" if state.task else ""
    state.coursework.place = view.lesson.name + task
    runs.bring_up_to_date(state)  # the workers can start while the controls are drawn
    if state.experiment.projector:
        st.html(STATIC / "projector.css")
    else:
        with st.sidebar:
            lecture.controls(current_workspace())
    return state


def stage(view: View[S], state: LessonState[S]) -> None:
    """The first screen: the question and its menus, the results, and the chart."""
    workspace = current_workspace()
    if state.lesson.starts_by_itself and state.playback:
        state.playback.request.wait(SECONDS_FOR_A_QUICK_RUN)
    state.page_shows_run |= bool(state.task)
    with state.lock:
        content = Stage(view, state).as_json() | {"serial": next(workspace.serials)}
    _heading(state)
    if state.coursework.is_teacher:
        teaching.tools(state)
    if state.experiment.projector:  # there, the three controls come first
        with st.sidebar:
            lecture.controls(workspace, on_projector=True)
    route = url(f"tabs/{workspace.token}/{state.lesson.name}")
    own = {"route": route, "lesson": state.lesson.name}
    mount("stage", own | {"stage": content}, state.key("stage"))


def _heading(state: LessonState[S]) -> None:
    task, asked = state.task, lecture.question(current_workspace(), state.lesson.name)
    with st.container(key="heading", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            if task:
                st.title(task.title, anchor=False)
                tasks.navigation(state, task)
            elif asked or not state.experiment.projector:
                st.title(asked or state.lesson.question, anchor=False)
                if state.settings.can_run and not state.experiment.projector:
                    _menu(state, "Compare", partial(compare.menu, state))
                    _menu(state, "Export", partial(export.menu, state))
            if not state.experiment.projector:
                _menu(state, "Share", partial(share.menu, state))
        if task:
            tasks.panel(state, task)
        for notice in state.notices:
            st.warning(literal(notice))


def _menu(state: LessonState[Any], label: str, content: Callable[[], None]) -> None:
    popover = st.popover(label, key=state.key(label), on_change="rerun")
    if popover.open:
        with popover:
            content()
