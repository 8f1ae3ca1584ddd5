"""The Share menu: a link for a class, with controls hidden or a task open."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core.feedback.tasks import tasks_of
from ui.widgets.addresses import public_link, show_link
from ui.workspace.links import to_query, with_task
from ui.state import Page


def menu(page: Page[Any]) -> None:
    settings, tasks = page.settings, tasks_of(page.lesson.name)
    labels = {"preset": "Preset"} | {
        name: kind.label
        for name, kind in settings.fields().items()
        if settings.uses(name) or name in page.experiment.hide
    }
    left, right = st.columns(2)
    hide = left.multiselect(
        "Hide controls",
        labels,
        page.experiment.hide,
        format_func=labels.__getitem__,
        help="Their values still apply, and every result still shows.",
    )
    experiment = replace(page.experiment, hide=tuple(hide))
    if tasks:
        titles = {"": "This experiment"} | {task.id: task.title for task in tasks.values()}
        meaning = "A task brings its own settings."
        chosen = right.selectbox("Open on", titles, format_func=titles.__getitem__, help=meaning)
        if chosen:
            experiment = with_task(page.lesson, experiment, tasks[chosen], {})
    if settings.private:
        st.markdown("The link holds the settings, never your table.")
    show_link(public_link(page.lesson.name, to_query(page.lesson, experiment)), width=260)
