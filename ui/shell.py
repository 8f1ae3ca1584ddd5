"""What surrounds every page: navigation, styles and the tab's signs of life."""

from typing import Any

import streamlit as st

from core.lessons.catalog import LESSONS
from ui.deployment import STATIC, prefixed, url
from ui.widgets import lecture
from ui.widgets.component import mount
from ui.widgets.session import current_workspace

st.set_page_config(page_icon=str(STATIC / "icon.svg"), layout="wide", initial_sidebar_state=340)

pages = [st.Page("../pages/home.py", title="Descent Lab", default=True)]
pages += [st.Page(f"../pages/{name}.py", title=lesson.title) for name, lesson in LESSONS.items()]
workspace = current_workspace()
for_teacher: Any = "visible" if workspace.coursework.is_teacher else "hidden"
pages += [
    st.Page("../pages/teacher.py", title="Class", url_path="class", visibility=for_teacher),
    st.Page("../pages/glossary.py", title="Glossary"),
]
page = st.navigation(pages, position="top")

last_page = st.session_state.setdefault("page", page.url_path)
if last_page != page.url_path:
    st.session_state.update(
        {"page": page.url_path, "has arrived before": True, "open lesson": None}
    )
if page.url_path not in LESSONS:  # a lesson says for itself, as it knows its task
    workspace.coursework.place = ""
presence = {
    "url": url(f"tabs/{workspace.token}"),
    "home": prefixed(""),
    "scrolls": workspace.scrolls,
}
mount("presence", presence, "presence")
lecture.follow(workspace, page.url_path)
if page.url_path not in LESSONS and workspace.presentation:
    with st.sidebar:
        lecture.controls(workspace)
page.run()
