"""Next takes the teacher, and the room if they wish, through a lecture."""

from functools import partial

import streamlit as st

from core.lessons.catalog import LESSONS
from ui.widgets.controls import bound
from ui.widgets.navigation import go_to_link
from ui.widgets.teaching import call_the_room
from ui.workspace.lectures import Lecture, Presentation
from ui.workspace.workspace import Workspace


def begin(workspace: Workspace, lecture: Lecture) -> None:
    workspace.presentation = Presentation(lecture)


def follow(workspace: Workspace, page: str) -> None:
    """Before the page is drawn: go to the step that Next or Previous has led to."""
    show = workspace.presentation
    if not (show and show.has_moved):
        return
    show.has_moved = False
    if page in LESSONS:
        show.on_projector = workspace.state_of(LESSONS[page]).experiment.projector
    if show.takes_the_room and workspace.coursework.is_teacher:
        call_the_room(workspace.coursework, _link_for_the_room(show))
    if show.step is None:
        st.switch_page("../pages/home.py")
    go_to_link(show.step.link, show.on_projector)


def _link_for_the_room(show: Presentation) -> str:
    return show.step.link if show.step else f"?set={show.lecture.homework_set}"


def question(workspace: Workspace, lesson: str) -> str:
    """For the room, on the step that is open."""
    step = workspace.presentation.step if workspace.presentation else None
    return step.ask if step and step.lesson == lesson else ""


def controls(workspace: Workspace, on_projector: bool = False) -> None:
    show = workspace.presentation
    if show is None:
        return
    lecture, step = show.lecture, show.step
    with st.container(key="lecture", border=True, gap="xsmall"):
        where = f"minutes {lecture.minutes_of(show.position)}" if step else "homework"
        st.markdown(f"**Lecture {lecture.number}**, {where}")
        with st.container(horizontal=True, gap="xsmall"):
            st.button(
                "Previous", on_click=show.move, args=(-1,), disabled=not show.position, shortcut="P"
            )
            st.button(
                "Next",
                on_click=show.move,
                args=(1,),
                disabled=not step,
                type="primary",
                shortcut="N",
            )
        if workspace.coursework.is_teacher:
            take = partial(_take_the_room, workspace, show)
            bound(st.toggle, "Take the room along", "takes the room", show.takes_the_room, take)
        if on_projector:  # the room is not to read the notes
            return
        notes = st.expander("Notes", key="lecture notes", on_change="rerun")
        if notes.open:
            with notes:
                if step:
                    st.markdown(f"{step.do}\n\nThe class sees: {step.sees}")
                st.button(
                    "End the lecture", on_click=setattr, args=(workspace, "presentation", None)
                )


def _take_the_room(workspace: Workspace, show: Presentation, on: bool) -> None:
    show.takes_the_room = on
    if on:
        call_the_room(workspace.coursework, _link_for_the_room(show))
