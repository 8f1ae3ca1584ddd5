"""The home page's gallery of lessons, and its lectures."""

import html

import streamlit as st

from core.formatting import count
from core.lessons.catalog import LESSONS
from ui.deployment import STATIC, asset_url
from ui.widgets import lecture
from ui.widgets.addresses import show_link
from ui.workspace.coursework import Coursework
from ui.workspace.lectures import LECTURES
from ui.workspace.tasks import asked, task_at
from ui.workspace.workspace import Workspace


def gallery(work: Coursework) -> None:
    answers = work.answers()
    with st.container(horizontal=True, key="gallery"):
        for position, (name, lesson) in enumerate(LESSONS.items(), start=1):
            keys = [asked(lesson, task).task for task in lesson.tasks.values()]
            done = sum(key in answers and answers[key].is_done for key in keys)
            tasks = (
                f"{done} of {count(len(keys), 'task')} done" if done else count(len(keys), "task")
            )
            with st.container(key=f"card_{name}", gap=None):
                st.html(_picture(name, lesson.title))
                st.page_link(f"../pages/{name}.py", label=f"**{position}. {lesson.title}**")
                st.markdown(f"{lesson.question}  \n:small[{tasks}]" if keys else lesson.question)


def _picture(name: str, title: str) -> str:
    """`scripts/record.py` takes these from the running app."""
    if not (STATIC / "gallery" / f"{name}.webp").exists():
        return '<div class="lab-picture"></div>'
    source, alt = asset_url(f"static/gallery/{name}.webp"), f"A run of {html.escape(title)}"
    return f'<img class="lab-picture" src="{source}" alt="{alt}">'


def lectures(workspace: Workspace) -> None:
    st.header("Three lectures", anchor=False)
    st.markdown("Each takes 45 minutes. **Next** leads from one experiment to the next.")
    for one in LECTURES:
        label = f"Lecture {one.number}: {one.title}"
        st.button(label, on_click=lecture.begin, args=(workspace, one))


def homework(workspace: Workspace) -> None:
    """The last place of a lecture."""
    show = workspace.presentation
    if show and not show.step:
        st.header(f"Homework for lecture {show.lecture.number}", anchor=False)
        link, tasks = st.columns(2)
        with link:
            show_link("", {"set": [show.lecture.homework_set]}, width=300)
        with tasks, st.container(key="homework"):
            found = filter(None, map(task_at, show.lecture.homework))
            st.markdown("\n".join(f"1. {asked(*one).title}" for one in found))
