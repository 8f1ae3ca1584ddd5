from functools import partial

import streamlit as st

from classroom.classes import current_class
from classroom.store import StoreError
from ui.course import answers, classes, room, sets
from ui.widgets.markdown import literal
from ui.widgets.session import current_workspace
from ui.widgets.student import store_warning
from ui.widgets.teaching import bring_everyone

work = current_workspace().coursework
if not work.is_teacher:
    st.title("The teacher's page", anchor=False)
    st.markdown("It opens with the link that is printed in the terminal that started the app.")
    st.stop()

views = {
    "Room": partial(room.show, work.store),
    "Answers": partial(answers.show, work),
    "Sets": partial(sets.show, work),
    "Classes": partial(classes.show, work.store),
}
try:
    group = current_class(work.store)
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(literal(group.title), anchor=False)
        if work.last_link:
            bring_everyone(work, work.last_link, "Bring everyone to my last experiment")
        classes.download_marks(work.store, group)
    store_warning(work)
    containers = st.tabs(list(views), key="class tabs", on_change="rerun")
    for tab, view in zip(containers, views.values(), strict=True):
        if tab.open:
            with tab:
                view()
except StoreError as error:
    st.error(literal(str(error)))
