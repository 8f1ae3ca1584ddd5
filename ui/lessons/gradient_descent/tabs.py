"""The Map tab."""

import streamlit as st

from core.formatting import count
from core.lessons.gradient_descent.rate_map import rate_map, seconds_for_rate_map
from core.lessons.gradient_descent.settings import DescentSettings
from jobs.computation import Computation
from jobs.request import Priority
from ui.lessons.gradient_descent.rate_map import map_chart
from ui.widgets.component import mount
from ui.widgets.waiting import result_of
from ui.workspace.state import LessonState


def map_tab(state: LessonState[DescentSettings]) -> None:
    def run_point(point: dict[str, float]) -> None:
        wanted = {
            "start": point["x"],
            "lr": point["y"],
            "optimizer": "sgd",
            "scheduler": "constant",
        }
        state.change(**{name: value for name, value in wanted.items() if state.can_change(name)})

    landscape, steps = state.settings.landscape, state.settings.steps
    if landscape.is_surface:
        st.markdown("The map needs a function of x alone. Choose one under More settings.")
        return
    st.markdown(
        f"Each point is plain gradient descent for {count(steps, 'step')}, coloured by how it "
        "ends. No valley holds a rate above its line. **Click a point to run it.**"
    )
    work = Computation(rate_map, landscape, steps, seconds=seconds_for_rate_map(landscape, steps))
    if picture := result_of(state, "map", work, "Running every point", Priority.NORMAL):
        mount("chart", map_chart(picture, state.settings), "map", run_point)
