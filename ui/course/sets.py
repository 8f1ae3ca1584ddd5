"""The teacher's sets of tasks, each with one link."""

import streamlit as st

from classroom import classes, questions
from classroom.texts import MOST_IN_A_NAME
from ui.course.catalog import task_titles
from ui.widgets.addresses import show_link
from ui.widgets.teaching import bring_everyone
from ui.workspace.coursework import Coursework


def show(work: Coursework) -> None:
    class_id, titles = classes.current_class(work.store).id, task_titles(work.store)
    making, sharing = st.columns(2, gap="large")
    with making, st.form("new set", border=False):
        st.markdown(
            "A set is a list of tasks with one link, for class or homework. To add a question of "
            "your own, open any experiment and press **Ask the room** in its sidebar."
        )
        title = st.text_input("Title of the set", max_chars=MOST_IN_A_NAME)
        tasks = st.multiselect("Its tasks, in order", titles, format_func=titles.__getitem__)
        if st.form_submit_button("Make the set", type="primary"):
            st.session_state["set shown"] = questions.add_set(work.store, class_id, title, tasks).id
    sets = {one.id: one.title for one in questions.sets_of(work.store, class_id)}
    if sets:
        with sharing:
            chosen = st.selectbox("Set", sets, format_func=sets.__getitem__, key="set shown")
            show_link("", {"set": [chosen]}, width=220)
            bring_everyone(work, f"?set={chosen}", "Bring everyone to this set")
