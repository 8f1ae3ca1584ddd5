"""What the terminal tells whoever has started the app."""

from urllib.parse import urlencode

import streamlit as st

from classroom.keys import teacher_key
from classroom.store import shared_store
from ui.deployment import prefixed


def announce() -> None:
    store, key = shared_store(), urlencode({"key": teacher_key()})
    port = st.get_option("server.port")
    if store.problem:
        print(f"Answers are not being saved. {store.path} is left as it is, as {store.problem}.")
    else:
        print(f"Answers are kept in {store.path}")
    print(f"The teacher's page: http://localhost:{port}{prefixed('class')}?{key}", flush=True)
