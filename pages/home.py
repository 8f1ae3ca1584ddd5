import streamlit as st

from core.lessons.catalog import LESSONS
from ui.course import home, progress
from ui.deployment import join_code
from ui.widgets.addresses import show_link
from ui.widgets.session import current_workspace

workspace = current_workspace()
work, first = workspace.coursework, next(iter(LESSONS.values()))
progress.follow_set_link(work)
home.homework(workspace)

is_inviting = bool(join_code()) and not (workspace.presentation or work.task_set())
lessons, joining = st.columns([3, 1]) if is_inviting else (st.container(), None)
with lessons:
    with st.container(horizontal=True, vertical_alignment="center", key="welcome"):
        with st.container(gap=None):
            st.title("Watch a neural network learn", anchor=False)
            st.markdown("Move a slider, and real PyTorch trains while your hand still moves.")
        if not progress.next_button(work) and st.button(
            f"Start with {first.title}", type="primary"
        ):
            st.switch_page(f"../pages/{first.name}.py")
    progress.open_set(work)
    home.gallery(work)
if joining:
    with joining, st.container(key="joining"):
        st.header("Join this class", anchor=False)
        show_link("", {}, width=340)

own, course = st.columns([3, 2], gap="large")
with own, st.container(key="own_work"):
    progress.your_work(work)
with course, st.container(key="lectures"):
    home.lectures(workspace)
