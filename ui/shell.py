"""What surrounds every page: navigation, styles and the tab's signs of life."""

import streamlit as st

from core.lessons.catalog import LESSONS
from ui.deployment import STATIC, url
from ui.widgets.component import mount
from ui.widgets.session import current_workspace

st.set_page_config(page_icon=str(STATIC / "icon.svg"), layout="wide")

pages = [st.Page("../pages/home.py", title="Descent Lab", default=True)]
pages += [st.Page(f"../pages/{name}.py", title=lesson.title) for name, lesson in LESSONS.items()]
pages += [st.Page("../pages/glossary.py", title="Glossary")]
page = st.navigation(pages, position="top")

workspace = current_workspace()
last_page = st.session_state.setdefault("page", page.url_path)
if last_page != page.url_path:
    st.session_state.update(
        {"page": page.url_path, "has arrived before": True, "open lesson": None}
    )
mount("presence", {"url": url(f"tabs/{workspace.token}"), "scrolls": workspace.scrolls}, "presence")
page.run()
