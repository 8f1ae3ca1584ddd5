import streamlit as st

from core.lessons.catalog import LESSONS
from ui.course import progress
from ui.deployment import join_code
from ui.widgets.addresses import show_link
from ui.widgets.session import current_workspace

work = current_workspace().coursework
st.title("Descent Lab", anchor=False)
st.markdown(
    "See how neural networks are trained. Move the learning rate, the epochs and the scheduler, "
    "and real PyTorch trains while you watch. Every number is computed, and the address bar "
    "always holds your experiment."
)
progress.follow_set_link(work)
progress.next_button(work)
progress.open_set(work)
lessons, joining = st.columns([3, 2]) if join_code() else (st.container(), None)
with lessons:
    for position, (name, lesson) in enumerate(LESSONS.items(), start=1):
        script, tasks = f"../pages/{name}.py", list(lesson.tasks)
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.page_link(script, label=f"**{position}. {lesson.title}**", width=170)
            st.markdown(lesson.question, width="stretch")
            if tasks:
                st.page_link(script, label=f"{len(tasks)} tasks", query_params={"task": tasks[0]})
if joining:
    with joining:
        st.header("Join this class", anchor=False)
        show_link("", {}, width=340)
progress.your_work(work)
