"""Starting, reopening and deleting classes, and their marks."""

import re
import time
from functools import partial

import streamlit as st

from classroom import classes
from classroom.classes import Class
from classroom.marks import marks_csv
from classroom.room import Room
from classroom.store import Store, StoreError
from classroom.texts import MOST_IN_A_NAME
from ui.widgets.markdown import literal


def download_marks(store: Store, group: Class) -> None:
    in_file_name = "-".join(re.findall(r"\w+", group.title))
    st.download_button(
        "Download marks",
        partial(_marks, store, group),
        f"marks-{in_file_name}.csv",
        on_click="ignore",
    )


def _marks(store: Store, group: Class) -> bytes:
    return marks_csv(Room(store, group.id))


def show(store: Store) -> None:
    st.markdown("A new class begins with no students and no answers. The old ones stay here.")
    with (
        st.form("new class", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        title = st.text_input("Title of the new class", max_chars=MOST_IN_A_NAME, width=300)
        if st.form_submit_button("Start a new class"):
            classes.start_class(store, title)
            st.rerun()
    for position, group in enumerate(classes.all_classes(store)):
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            day = time.strftime("%Y-%m-%d", time.localtime(group.started_at))
            st.markdown(f"**{literal(group.title)}**, started on {day}", width="stretch")
            if not position:
                st.markdown("The current class", width="content")
            elif st.button("Reopen", key=f"reopen {group.id}"):
                classes.reopen_class(store, group.id)
                st.rerun()
            if st.button("Delete", key=f"delete {group.id}"):
                _confirm_deleting(store, group)
    st.markdown(literal(f"All of this is kept in {store.path}"))


@st.dialog("Delete this class?")
def _confirm_deleting(store: Store, group: Class) -> None:
    st.markdown(
        f"The names, answers, questions and sets of **{literal(group.title)}** are erased. "
        "This cannot be undone."
    )
    if st.button("Delete for good", type="primary"):
        try:
            classes.delete_class(store, group.id)
        except StoreError as error:
            st.error(literal(str(error)))
        else:
            st.rerun()
