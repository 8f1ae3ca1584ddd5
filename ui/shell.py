"""What surrounds every page: navigation, styles and the tab's signs of life."""

import streamlit as st

from core.lessons import PAGES
from ui.component import mount
from ui.deployment import STATIC, url
from ui.session import current_visitor

st.set_page_config(page_icon=str(STATIC / "icon.svg"), layout="wide")
st.html(STATIC / "style.css")

pages = [st.Page("../pages/home.py", title="Descent Lab", default=True)]
pages += [st.Page(f"../pages/{lesson.name}.py", title=lesson.title) for lesson in PAGES]
pages += [st.Page("../pages/glossary.py", title="Glossary")]
page = st.navigation(pages, position="top")

st.session_state["arrived"] = st.session_state.get("path") != page.url_path
st.session_state["path"] = page.url_path
presence = {
    "url": url(f"visitors/{current_visitor().id}"),
    "scrolls": st.session_state.get("scroll to top", 0),
}
mount("presence", presence, key="presence")
page.run()
