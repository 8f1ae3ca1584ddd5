"""The parts of the screen that every lesson page has, in the same order."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from core.lesson import Lesson, S
from core.loop import train
from core.run import Weights
from core.schedulers import SCHEDULERS
from ui import compare, export, words
from ui.component import mount
from ui.controls import sidebar
from ui.figures.parts import Curve, Json
from ui.state import Page


def open_lesson(lesson: Lesson[S], more_settings: Sequence[str] = ()) -> Page[S]:
    """Read the link, and draw the controls."""
    page = Page.of(lesson)
    page.follow_address()
    sidebar(page, more_settings)
    return page


def heading(
    page: Page[S],
    curves: Sequence[Curve[S]] = (),
    weights: Weights | None = None,
    tested: bool = False,
) -> None:
    """The question, and the menus that act on the runs on screen."""
    with st.container(key="heading"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.title(page.lesson.question, anchor=False)
            if curves:
                menu(page, "Compare", partial(compare.menu, page, curves[0].settings))
                menu(
                    page, "Export", partial(export.menu, page.lesson.name, curves, weights, tested)
                )
        for notice in page.notices:
            st.warning(words.literal(notice))


def menu(page: Page[Any], label: str, content: Callable[[], None]) -> None:
    popover = st.popover(label, key=page.key(label), on_change="rerun")
    if popover.open:
        with popover:
            content()


def chart(
    page: Page[Any],
    scene: Json,
    curves: Sequence[Curve[Any]] = (),
    on_event: Callable[[Any], None] | None = None,
) -> None:
    mount("chart", scene | {"main": True}, page.key("chart"), on_event)
    compare.table(page, curves)


def tabs(page: Page[Any], why: str, extra: Mapping[str, Callable[[], None]] | None = None) -> None:
    """What lies below the first screen. Only the open tab is computed."""
    views: dict[str, Callable[[], None]] = {
        "Why?": partial(_why, page, why),
        **(extra or {}),
        "Code": partial(_code, page),
    }
    for tab, view in zip(
        st.tabs(list(views), key=page.key("tabs"), on_change="rerun"), views.values(), strict=True
    ):
        if tab.open:
            with tab:
                view()


def _why(page: Page[Any], why: str) -> None:
    scheduler = SCHEDULERS[page.settings.scheduler]
    st.markdown(f"{why}\n\n**Scheduler: {scheduler.label}.** {scheduler.rule}")


def _code(page: Page[Any]) -> None:
    st.markdown("Every lesson is trained by this loop. It is read from the file that runs.")
    st.code(inspect.getsource(train))
    st.markdown("This lesson hands it a model, data and a loss:")
    st.code(inspect.getsource(type(page.settings.problem())))
