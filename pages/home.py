import streamlit as st

from core.lessons import LESSONS
from core.lessons.own_data import OWN_DATA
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
        st.page_link(
            f"../pages/{lesson.name}.py", label=f"**{position}. {lesson.title}**", width=220
        )
        st.markdown(lesson.question)
st.page_link(
    f"../pages/{OWN_DATA.name}.py",
    label=f"Then try **{OWN_DATA.title}**: train on a table of your own.",
)

if join_code():
    st.subheader("Join this class", anchor=False)
    show_link(public_link("", {}), width=320)
