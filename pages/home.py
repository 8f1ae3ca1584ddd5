import streamlit as st

from core.lessons import LESSONS
from core.tasks import tasks_of
from ui.addresses import public_link, show_link
from ui.deployment import join_code

st.title("Descent Lab", anchor=False)
st.markdown(
    "See how neural networks are trained. Move the learning rate, the epochs and the scheduler, "
    "and real PyTorch trains while you watch. Every number is computed, and the address bar "
    "always holds your experiment."
)
lessons, joining = st.columns([3, 2]) if join_code() else (st.container(), None)
with lessons:
    for position, lesson in enumerate(LESSONS, start=1):
        script, tasks = f"../pages/{lesson.name}.py", list(tasks_of(lesson.name))
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.page_link(script, label=f"**{position}. {lesson.title}**", width=170)
            st.markdown(lesson.question, width="stretch")
            st.page_link(script, label=f"{len(tasks)} tasks", query_params={"task": tasks[0]})
    st.page_link("../pages/own_data.py", label="Then train on a table of your own: **Your data**")
if joining:
    with joining:
        st.header("Join this class", anchor=False)
        show_link(public_link("", {}), width=340)
