"""Ties a Streamlit session to its visitor, so that both end together."""

import asyncio
import gc

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from jobs.visitors import Visitor, visitors

_server_loop: asyncio.AbstractEventLoop | None = None


def remember_server_loop() -> None:
    global _server_loop
    _server_loop = asyncio.get_running_loop()


def current_visitor() -> Visitor:
    visitor = visitors().find(st.session_state.get("visitor", "")) or _admit()
    visitor.attend()
    return visitor


def discard_uploads() -> None:
    """Streamlit would hold every file of a session until that session is closed."""
    context = get_script_run_ctx()
    assert context
    context.uploaded_file_mgr.remove_session_files(context.session_id)


def _admit() -> Visitor:
    visitor, context, loop = visitors().admit(), get_script_run_ctx(), _server_loop
    st.session_state["visitor"] = visitor.id
    if context and loop:
        runtime, session, state = (
            Runtime.instance(),
            context.session_id,
            context.session_state._state,
        )

        def close_session() -> None:
            # Left alone, Streamlit keeps a dropped session until another needs the room. Even a
            # closed one lingers, and its state and its widgets' callbacks would hold a table.
            runtime.close_session(session)
            state.clear()
            state._new_widget_state.widget_metadata.clear()

        def leave() -> None:
            loop.call_soon_threadsafe(close_session)
            if "upload" in visitor.belongings:
                loop.call_soon_threadsafe(lambda: loop.call_later(1, gc.collect))

        visitor.is_connected = lambda: runtime.is_active_session(session)
        visitor.on_leaving = leave
    return visitor
