"""The parts of the screen that every lesson page has, in the same order."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from core.lesson import Lesson, S
from core.loop import train
from core.schedulers import SCHEDULERS
from core.wording import count
from ui import words
from ui.component import mount
from ui.controls import sidebar
from ui.figures.parts import Curve, Json
from ui.state import Page


def open_lesson(lesson: Lesson[S], more_settings: Sequence[str] = ()) -> Page[S]:
    """Read the link, then draw the controls and the lesson's question."""
    page = Page.of(lesson)
    page.follow_address()
    sidebar(page, more_settings)
    with st.container(key="heading"):
        st.title(lesson.question, anchor=False)
        for notice in page.notices:
            st.warning(words.literal(notice))
    return page


def headline(results: Mapping[str, str], sentences: Sequence[str]) -> None:
    with st.container(key="headline", gap="xsmall"):
        with st.container(horizontal=True, gap="medium"):
            for label, value in results.items():
                st.metric(label, value, width="content")
        st.markdown(words.literal(" ".join(filter(None, sentences))))


def results_of(page: Page[Any], curve: Curve[Any]) -> dict[str, str]:
    results = page.lesson.results(curve.history)
    return {label: words.result(label, value) for label, value in results.items()}


def remarks(curve: Curve[Any]) -> list[str]:
    """What happened in this run that its chart alone would not explain."""
    settings, history = curve.settings, curve.history
    if history.failure:
        update = "step" if settings.unit == "step" else "update"
        return [
            f"The run stopped at {update} {history.failure.update:,}: {history.failure.cause}. "
            "The learning rate is too large. The results are the last finite ones."
        ]
    rates = history.updates["lr"]
    if history.finished and settings.scheduler != "constant" and (rates == settings.lr).all():
        scheduler = SCHEDULERS[settings.scheduler].label
        length = count(history.epochs_done, settings.unit)
        return [f"The scheduler ({scheduler}) never got to change the rate in {length}."]
    return []


def chart(page: Page[Any], scene: Json, on_event: Callable[[Any], None] | None = None) -> None:
    mount("chart", scene | {"keyboard": True}, page.key("chart"), on_event)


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
