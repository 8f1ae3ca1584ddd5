"""Takes the visitor to an experiment or a task on any page. Not for use in a callback."""

from typing import NoReturn
from urllib.parse import parse_qs

import streamlit as st

from core.lessons.catalog import LESSONS
from ui.widgets.session import current_workspace
from ui.workspace import attempts
from ui.workspace.tasks import task_at


def go_to_task(key: str) -> NoReturn:
    found = task_at(key)
    if found is None:  # its class has been deleted since the page was drawn
        st.rerun()
    lesson, task = found
    state = current_workspace().state_of(lesson)
    with state.lock:
        attempts.open_task(state, task)
    _show(lesson.name)


def go_to_link(link: str, on_projector: bool) -> NoReturn:
    """`link` is a lesson's name, and perhaps a query."""
    name, _, query = link.partition("?")
    state = current_workspace().state_of(LESSONS[name])
    with state.lock:
        state.open_link(parse_qs(query))
        state.forget_runs()
        state.update(projector=on_projector)
    _show(name)


def _show(name: str) -> NoReturn:
    current_workspace().scrolls += 1
    if st.session_state["page"] == name:
        st.rerun()
    st.switch_page(f"../pages/{name}.py")
