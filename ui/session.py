"""Ties a Streamlit session to its visitor."""

import streamlit as st

from jobs.visitors import Visitor, visitors


def current_visitor() -> Visitor:
    visitor = visitors().find(st.session_state.get("visitor", "")) or visitors().admit()
    st.session_state["visitor"] = visitor.id
    visitor.attend()
    return visitor
