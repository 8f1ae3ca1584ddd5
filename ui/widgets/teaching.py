"""What only the teacher has on a lesson's page: calling the room, and asking it a question."""

from typing import Any

import streamlit as st

from classroom import classes
from classroom.store import StoreError
from ui.widgets.asking import ask_the_room
from ui.widgets.markdown import literal
from ui.widgets.session import current_workspace
from ui.workspace.coursework import Coursework
from ui.workspace.links import for_others, query_text, to_query
from ui.workspace.state import LessonState


def tools(state: LessonState[Any]) -> None:
    query = to_query(state.lesson, for_others(state.lesson, state.experiment))
    link = state.coursework.last_link = f"{state.lesson.name}?{query_text(query)}"
    with st.sidebar, st.container(horizontal=True, key="teaching", gap="xsmall"):
        if not (state.experiment.projector and current_workspace().presentation):
            bring_everyone(state.coursework, link)
        if not (state.task or state.experiment.projector) and st.button("Ask the room"):
            ask_the_room(state)


def bring_everyone(work: Coursework, link: str, label: str = "Bring everyone here") -> None:
    if st.button(label, key=f"bring {label}"):
        call_the_room(work, link)


def call_the_room(work: Coursework, link: str) -> None:
    try:
        classes.summon(work.store, link)
    except StoreError as error:
        st.toast(literal(str(error)))
    else:
        st.toast("The room is on its way.")
