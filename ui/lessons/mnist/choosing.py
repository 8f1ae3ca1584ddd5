"""The digit that a tab looks into: one of the validation set's, or the visitor's own."""

from typing import Any

import streamlit as st

from core.lessons.mnist.drawing import Stroke
from core.lessons.mnist.readings import Digit, example_of
from ui.widgets.component import mount

MOST_POINTS_DRAWN = 20_000
DRAWN = "Draw one"


def drawn_digit(key: str) -> list[Stroke] | None:
    """A pad. All the pads on the page hold the same drawing."""

    def keep(drawing: dict[str, Any]) -> None:
        st.session_state["strokes"] = drawing["strokes"]

    strokes: list[Stroke] = st.session_state.get("strokes", [])
    mount("pad", strokes, key, keep)
    if not strokes:
        st.markdown("Draw one digit with the mouse or a finger, or with Space and the arrow keys.")
        return None
    if sum(map(len, strokes)) > MOST_POINTS_DRAWN:
        st.warning(f"The pad takes {MOST_POINTS_DRAWN:,} points at most. Clear it and draw again.")
        return None
    return strokes


def chosen_digit(tab: str) -> Digit | None:
    def next_example() -> None:
        st.session_state["example"] = example + 1

    example = st.session_state.get("example", 0)
    with st.container(horizontal=True, vertical_alignment="center"):
        choice = st.radio(
            "Digit",
            [*"0123456789", DRAWN],
            index=3,
            key="chosen digit",
            horizontal=True,
            label_visibility="collapsed",
        )
        if choice != DRAWN:
            meaning = "The same digit in another hand, from the validation set."
            st.button("Another example", on_click=next_example, help=meaning)
            return example_of(int(choice), example)
    return drawn_digit(f"{tab} pad")
