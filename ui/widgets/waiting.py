"""Waits for a worker's result, with its progress and a way out."""

from functools import partial
from typing import Any

import streamlit as st

from core.steps import R
from jobs.computation import Computation
from jobs.request import Priority
from ui.widgets.markdown import literal
from ui.workspace.state import LessonState

SECONDS_BEFORE_PROGRESS = 0.4
SECONDS_BETWEEN_LOOKS = 0.2


def result_of(
    state: LessonState[Any],
    name: str,
    work: Computation[R],
    doing: str,
    priority: Priority = Priority.QUICK,
) -> R | None:
    """None if it failed or was cancelled, which has then been said."""
    claims, place = state.claims, st.empty()
    if claims.was_cancelled(name, work.key):
        with place.container():
            st.markdown("Cancelled.")
            st.button("Start again", key=f"{name} again", on_click=partial(claims.release, name))
        return None
    with state.lock:
        work = claims.compute(name, work, priority)
    if not work.over:
        watch(state, name, doing, place)
    if work.failure:
        place.error(literal(work.failure))
    return work.result


def watch(state: LessonState[Any], name: str, doing: str, place: Any) -> None:
    """Streamlit breaks the wait off at a new progress value if the visitor has done anything."""
    request = state.claims.get(name)
    if request is None or request.wait(SECONDS_BEFORE_PROGRESS):
        return
    with place.container(horizontal=True, vertical_alignment="bottom"):
        bar = st.progress(0.0, literal(doing))
        st.button("Cancel", key=f"{name} cancel", on_click=partial(state.claims.cancel, name))
    while not request.settled.done():
        share = request.jobs[0].share_done
        bar.progress(share, literal(f"{doing}: {share:.0%}"))
        request.wait(SECONDS_BETWEEN_LOOKS)
    place.empty()
