"""On the home page: what a student has done, and what comes next."""

import streamlit as st

from classroom.store import StoreError
from core.lessons.catalog import LESSONS
from ui.widgets.markdown import literal
from ui.widgets.navigation import go_to_task
from ui.widgets.student import name_and_hand_in, personal_code, store_warning
from ui.widgets.tasks import task_row
from ui.workspace.coursework import Coursework
from ui.workspace.tasks import asked, task_at


def follow_set_link(work: Coursework) -> None:
    if "set" not in st.query_params:
        return
    try:
        if not work.open_set(st.query_params["set"].lower()):
            st.warning("There is no set with this link. Its class may have been deleted.")
    except StoreError as error:
        st.error(literal(str(error)))


def open_set(work: Coursework) -> None:
    task_set, answers = work.task_set(), work.answers()
    if task_set is None:
        return
    with st.container(border=True, key="set", gap="xsmall"):
        st.header(literal(task_set.title), anchor=False)
        for key in task_set.tasks:
            if found := task_at(key):
                task_row(key, asked(*found).title, answers.get(key))


def next_task(work: Coursework) -> str | None:
    """The first that is not done: in the student's set, and then in the course."""
    task_set, answers = work.task_set(), work.answers()
    keys = [*(task_set.tasks if task_set else ()), *course_tasks()]
    undone = (key for key in keys if key not in answers or not answers[key].is_done)
    return next(filter(task_at, undone), None)


def course_tasks() -> list[str]:
    return [asked(one, task).task for one in LESSONS.values() for task in one.tasks.values()]


def next_button(work: Coursework) -> bool:
    """False for a newcomer, who has nothing to go on with."""
    key = next_task(work)
    found = task_at(key) if key and (work.answers() or work.task_set()) else None
    if key and found and st.button(f"Next: {literal(asked(*found).title)}", type="primary"):
        go_to_task(key)
    return found is not None


def your_work(work: Coursework) -> None:
    st.header("Your work", anchor=False)
    store_warning(work)
    answers, task_set = work.answers(), work.task_set()
    done = sum(answer.is_done for answer in answers.values())
    if answers:
        st.markdown(
            f"Tasks done: {done}. Right or solved: {sum(a.is_solved for a in answers.values())}."
        )
    else:
        st.markdown("Your answers to the tasks are kept as you give them, and are listed here.")
    for key, answer in answers.items():
        if not (task_set and key in task_set.tasks):
            task_row(key, answer.title, answer)
    name_and_hand_in(work)
    personal_code(work)
