"""Finds a Streamlit session's workspace, and ends the session with it."""

import asyncio
import gc
import secrets
from dataclasses import dataclass
from urllib.parse import parse_qs

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState

from ui.deployment import LINK_HEADER, TAB_HEADER, VISITOR_COOKIE, is_teacher
from ui.workspace.links import Query
from ui.workspace.workspace import Workspace, workspaces

SECONDS_UNTIL_COLLECTION = 5

_server_loop: asyncio.AbstractEventLoop | None = None
_next_collection = 0.0


def remember_server_loop() -> None:
    global _server_loop
    _server_loop = asyncio.get_running_loop()


@dataclass(frozen=True)
class StreamlitSession:
    id: str
    state: SessionState
    loop: asyncio.AbstractEventLoop

    def is_connected(self) -> bool:
        return Runtime.instance().is_active_session(self.id)

    def close(self) -> None:
        self.loop.call_soon_threadsafe(self._close)

    def _close(self) -> None:
        # Left alone, Streamlit keeps a dropped session until another needs the room. Even a
        # closed one lingers, and its state and its widgets' callbacks would hold a table.
        Runtime.instance().close_session(self.id)
        self.state.clear()
        self.state._new_widget_state.widget_metadata.clear()
        _collect_soon(self.loop)


def _collect_soon(loop: asyncio.AbstractEventLoop) -> None:
    """Once for all the sessions that close together, as when a room is called to a new page."""
    global _next_collection
    if loop.time() > _next_collection:
        _next_collection = loop.time() + SECONDS_UNTIL_COLLECTION
        loop.call_at(_next_collection, gc.collect)


def current_workspace() -> Workspace:
    workspace = workspaces().find(st.session_state.get("workspace", "")) or _connect()
    workspace.attend()
    workspace.coursework.is_teacher = is_teacher(st.context.cookies)
    return workspace


def link_on_arrival() -> Query:
    """Streamlit does not see the addresses that the stage writes, so after a lost connection it
    would report an old one. A new session therefore brings its own."""
    if not st.session_state.get("has arrived before") and LINK_HEADER in st.context.headers:
        return parse_qs(st.context.headers[LINK_HEADER], keep_blank_values=True)
    return {name: st.query_params.get_all(name) for name in st.query_params}


def discard_uploads() -> None:
    """Streamlit would hold every file of a session until that session is closed."""
    context = get_script_run_ctx()
    assert context
    context.uploaded_file_mgr.remove_session_files(context.session_id)


def _connect() -> Workspace:
    context = get_script_run_ctx()
    assert context
    anonymous = secrets.token_hex(16)  # a browser that takes no cookies is new each time
    visitor = str(st.context.cookies.get(VISITOR_COOKIE, anonymous))
    workspace = workspaces().of(visitor, str(st.context.headers.get(TAB_HEADER, anonymous)))
    st.session_state["workspace"] = workspace.token
    if _server_loop:
        state = context.session_state._state
        workspace.connect(StreamlitSession(context.session_id, state, _server_loop))
    return workspace
