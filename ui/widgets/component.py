"""Mounts a script from static/ in the page. Unlike `st.plotly_chart`, it survives new data."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from ui.charts.serialize import to_json
from ui.deployment import STATIC, script_url

_MOUNT = (STATIC / "mount.js").read_text(encoding="utf-8")


def mount(
    script: str, content: Any, key: str, on_event: Callable[[Any], None] | None = None
) -> None:
    def deliver() -> None:
        event = st.session_state[key].get("event")
        if on_event and event is not None:
            on_event(event)

    component = st.components.v2.component("lab", js=_MOUNT, isolate_styles=False)
    data = {"script": script_url(script), "content": to_json(content).decode()}
    component(data=data, key=key, on_event_change=deliver)
