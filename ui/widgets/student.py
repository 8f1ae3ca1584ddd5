"""A student's name, personal code and hand-in."""

import re
from functools import partial

import streamlit as st

from classroom import students
from classroom.guesses import TOO_MANY, Guesses
from classroom.hand_in import hand_in
from classroom.store import StoreError
from classroom.texts import MOST_IN_A_NAME
from ui.widgets.controls import bound
from ui.widgets.markdown import literal
from ui.workspace.coursework import Coursework

_guesses = Guesses()


def store_warning(work: Coursework) -> None:
    if work.store.problem:
        st.warning(
            literal(
                f"The store's file cannot be used, as {work.store.problem}. It is left untouched. "
                "Answers last only until the app stops, so download them."
            )
        )


def name_and_hand_in(work: Coursework) -> None:
    def rename(typed: str) -> None:
        try:
            students.rename(work.store, work.student(), typed)
        except StoreError as error:
            st.session_state["name refused"] = f"Your name was not saved. {error}"

    student, answers = work.known_student(), list(work.answers().values())
    name = student.name if student else ""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        meaning = "Your teacher sees it with your answers, and it goes on your hand-in."
        options = {"help": meaning, "max_chars": MOST_IN_A_NAME, "width": 240}
        bound(st.text_input, "Your name", "student name", name, rename, **options)
        in_file_name = "-".join(re.findall(r"\w+", name))[:60]
        st.download_button(
            "Download my answers",
            partial(hand_in, name, answers),
            f"descent-lab-answers-{in_file_name}.html"
            if in_file_name
            else "descent-lab-answers.html",
            help="One page with your score, predictions, written answers and charts.",
            on_click="ignore",
            disabled=not answers,
        )
    if refusal := st.session_state.pop("name refused", ""):
        st.error(literal(refusal))


def personal_code(work: Coursework) -> None:
    """Folded away, since the code opens a student's work to whoever reads it."""
    panel = st.expander("Your work on another device", key="personal code", on_change="rerun")
    if not panel.open:
        return
    with panel:
        try:
            st.markdown(
                f"Your personal code is `{work.student().spaced_code}`. Keep it to yourself."
            )
        except StoreError as error:
            st.error(literal(str(error)))
        with st.form("code", border=False, clear_on_submit=True):
            meaning = "From the device that has your work. This one then continues it."
            code = st.text_input("Personal code", max_chars=20, help=meaning, width=240)
            if st.form_submit_button("Bring my work here"):
                _take_over(work, code)


def _take_over(work: Coursework, code: str) -> None:
    address = str(st.context.ip_address)
    if not _guesses.allow(address):
        st.error(TOO_MANY)
        return
    try:
        is_right = work.take_over(code)
    except StoreError as error:
        st.error(literal(str(error)))
        return
    if is_right:
        _guesses.was_right(address)
        st.rerun()
    st.error("Nobody has this code. Check it letter by letter.")
