"""What lies below the first screen. Only the open tab is computed."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from core.export.script import model_source
from core.training.loop import train
from core.training.schedulers import SCHEDULERS
from ui.widgets import sweep, tasks
from ui.widgets.glossary import with_links
from ui.workspace.state import LessonState

Tabs = Mapping[str, Callable[[], None]]


def tabs(state: LessonState[Any], why: str, own: Tabs | None = None) -> None:
    if state.experiment.projector:
        return
    views: dict[str, Callable[[], None]] = {"Why?": partial(_why, state, why)}
    if state.lesson.tasks:
        views["Tasks"] = partial(tasks.task_list, state)
    views |= own or {}
    if state.can_change("lr"):
        views["Rate sweep"] = partial(sweep.tab, state)
    views["Code"] = partial(_code, state)
    if state.task:
        views = {"Tasks": views["Tasks"]}  # the others would give answers away
    containers = st.tabs(list(views), key=state.key("tabs"), on_change="rerun")
    for tab, view in zip(containers, views.values(), strict=True):
        if tab.open:
            with tab:
                view()


def _why(state: LessonState[Any], why: str) -> None:
    scheduler = SCHEDULERS[state.settings.scheduler]
    st.markdown(with_links(f"{why}\n\nThe **scheduler** is “{scheduler.label}”. {scheduler.rule}"))


def _code(state: LessonState[Any]) -> None:
    st.markdown("Every lesson is trained by this loop. It is read from the file that runs.")
    st.code(inspect.getsource(train))
    st.markdown("This lesson's data, model and loss are in one file. Export wraps it in a script.")
    st.code(model_source(state.lesson.program))
