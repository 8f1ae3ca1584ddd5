import streamlit as st

from core.lessons import LESSONS
from core.lessons.own_data import OWN_DATA
from core.tasks import tasks_of
from ui.addresses import public_link, show_link
from ui.gate import join_code

st.title("Descent Lab", anchor=False)
st.markdown(
    "See how neural networks are trained. Move the learning rate, the epochs and the scheduler, "
    "and real PyTorch trains while you watch. Every number is computed, and the address bar "
    "always holds your experiment."
)
for position, lesson in enumerate(LESSONS, start=1):
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        script = f"../pages/{lesson.name}.py"
        st.page_link(script, label=f"**{position}. {lesson.title}**", width=200)
        st.markdown(lesson.question, width="stretch")
        tasks = list(tasks_of(lesson.name))
        st.page_link(script, label=f"{len(tasks)} tasks", query_params={"task": tasks[0]})
st.page_link(
    f"../pages/{OWN_DATA.name}.py",
    label=f"Then try **{OWN_DATA.title}**: train on a table of your own.",
)

if join_code():
    st.subheader("Join this class", anchor=False)
    show_link(public_link("", {}), width=320)
