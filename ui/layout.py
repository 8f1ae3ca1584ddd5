"""The parts of the screen that every lesson page has, in the same order."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from core.lesson import Lesson, S
from core.loop import train
from core.network import NetworkSettings
from core.run import Weights
from core.schedulers import SCHEDULERS
from core.tasks import tasks_of
from ui import compare, export, share, tasks, words
from ui.component import mount
from ui.controls import sidebar
from ui.deployment import STATIC
from ui.figures.parts import Curve, Json
from ui.glossary import with_links
from ui.state import Page

MENUS = {
    "Compare": "Draw several runs together.",
    "Export": "Take this run away as code or data.",
    "Share": "A link to this experiment, and its QR code.",
}


def open_lesson(lesson: Lesson[S], more_settings: Sequence[str] = ()) -> Page[S]:
    """Read the link, and draw the controls."""
    page = Page.of(lesson)
    page.follow_address()
    sidebar(page, more_settings)
    if page.experiment.projector:
        st.html(STATIC / "projector.css")
    return page


def heading(
    page: Page[S],
    curves: Sequence[Curve[S]] = (),
    weights: Weights | None = None,
    tested: bool = False,
) -> None:
    """The question, and the menus that act on the runs on screen."""
    task = page.task
    with st.container(key="heading", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            if task:
                st.title(task.title, anchor=False)
                tasks.navigation(page, task)
            elif not page.experiment.projector:
                st.title(page.lesson.question, anchor=False)
                if curves:
                    menu(page, "Compare", partial(compare.menu, page, curves[0].settings))
                    downloads = partial(export.menu, page.lesson.name, curves, weights, tested)
                    menu(page, "Export", downloads)
            if not page.experiment.projector:
                menu(page, "Share", partial(share.menu, page))
        if task:
            tasks.panel(page, task, curves, weights)
        for notice in page.notices:
            st.warning(words.literal(notice))


def menu(page: Page[Any], label: str, content: Callable[[], None]) -> None:
    popover = st.popover(label, key=page.key(label), on_change="rerun", help=MENUS[label])
    if popover.open:
        with popover:
            content()


def chart(
    page: Page[Any],
    scene: Json,
    curves: Sequence[Curve[Any]] = (),
    on_event: Callable[[Any], None] | None = None,
) -> None:
    if page.attempt and page.attempt.judgement:
        page.attempt.scene = scene
    # Until the teacher reveals the result, a run that has not streamed waits at its start.
    rewound = page.awaits_reveal and not isinstance(page.settings, NetworkSettings)
    mount("chart", scene | {"main": True, "rewound": rewound}, page.key("chart"), on_event)
    compare.table(page, curves)


def tabs(page: Page[Any], why: str, extra: Mapping[str, Callable[[], None]] | None = None) -> None:
    """What lies below the first screen. Only the open tab is computed."""
    if page.experiment.projector:
        return
    views: dict[str, Callable[[], None]] = {"Why?": partial(_why, page, why)}
    if tasks_of(page.lesson.name):
        views["Tasks"] = partial(tasks.task_list, page)
    views |= {**(extra or {}), "Code": partial(_code, page)}
    if page.task:
        views = {"Tasks": views["Tasks"]}  # the others would give answers away
    for tab, view in zip(
        st.tabs(list(views), key=page.key("tabs"), on_change="rerun"), views.values(), strict=True
    ):
        if tab.open:
            with tab:
                view()


def _why(page: Page[Any], why: str) -> None:
    scheduler = SCHEDULERS[page.settings.scheduler]
    st.markdown(with_links(f"{why}\n\nThe **scheduler** is *{scheduler.label}*. {scheduler.rule}"))


def _code(page: Page[Any]) -> None:
    st.markdown("Every lesson is trained by this loop. It is read from the file that runs.")
    st.code(inspect.getsource(train))
    st.markdown("This lesson hands it a model, data and a loss:")
    st.code(inspect.getsource(type(page.settings.problem())))
