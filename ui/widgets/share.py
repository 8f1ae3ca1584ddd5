"""The Share menu: a link for a class, with controls hidden or a task open."""

from dataclasses import replace
from typing import Any

import streamlit as st

from ui.widgets.addresses import show_link
from ui.workspace.experiment import with_task
from ui.workspace.links import for_others, to_query
from ui.workspace.state import LessonState


def menu(state: LessonState[Any]) -> None:
    settings, tasks = state.settings, state.lesson.tasks
    labels = {"preset": "Preset"} | {
        name: field.label
        for name, field in settings.fields().items()
        if settings.uses(name) or name in state.experiment.hide
    }
    left, right = st.columns(2)
    hide = left.multiselect(
        "Hide controls",
        labels,
        state.experiment.hide,
        format_func=labels.__getitem__,
        help="Their values still apply, and every result still shows.",
    )
    experiment = for_others(state.lesson, replace(state.experiment, hide=tuple(hide)))
    if tasks:
        titles = {"": "This experiment"} | {task.id: task.title for task in tasks.values()}
        meaning = "A task brings its own settings."
        chosen = right.selectbox("Open on", titles, format_func=titles.__getitem__, help=meaning)
        if chosen:
            experiment = with_task(state.lesson, experiment, tasks[chosen], {})
    if settings.private:
        st.markdown("The link holds the settings, never your table.")
    show_link(state.lesson.name, to_query(state.lesson, experiment), width=260)
