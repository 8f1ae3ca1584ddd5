"""The two maps: of rate against start, and of rate against momentum."""

import streamlit as st

from core.formatting import count
from core.lessons.gradient_descent.momentum_map import momentum_map, seconds_for_momentum_map
from core.lessons.gradient_descent.rate_map import rate_map, seconds_for_rate_map
from core.lessons.gradient_descent.settings import DescentSettings
from core.training.optimizers import OPTIMIZERS
from jobs.computation import Computation
from jobs.request import Priority
from ui.lessons.gradient_descent.momentum_map import momentum_chart
from ui.lessons.gradient_descent.rate_map import map_chart
from ui.widgets.component import mount
from ui.widgets.waiting import result_of
from ui.workspace.state import LessonState


def map_tab(state: LessonState[DescentSettings]) -> None:
    def run_point(point: dict[str, float]) -> None:
        _run(state, start=point["x"], lr=point["y"], optimizer="sgd")

    landscape, steps = state.settings.landscape, state.settings.steps
    if landscape.is_surface:
        st.markdown(
            "This map needs a function of x alone. Choose one under More settings, "
            "or open the next tab."
        )
        return
    st.markdown(
        f"Each point is plain gradient descent for {count(steps, 'step')}, coloured by how it "
        "ends. No valley holds a rate above its line. **Click a point to run it.**"
    )
    work = Computation(rate_map, landscape, steps, seconds=seconds_for_rate_map(landscape, steps))
    if picture := result_of(state, "map", work, "Running every point", Priority.NORMAL):
        mount("chart", map_chart(picture, state.settings), "map", run_point)


def momentum_tab(state: LessonState[DescentSettings]) -> None:
    settings = state.settings
    nesterov = settings.optimizer == "nesterov"
    optimizer = "nesterov" if nesterov else "momentum"

    def run_point(point: dict[str, float]) -> None:
        _run(state, lr=point["x"], momentum=point["y"], optimizer=optimizer)

    landscape, start, steps = settings.landscape, tuple(settings.start_point), settings.steps
    st.markdown(
        f"Each point is {count(steps, 'step')} of {OPTIMIZERS[optimizer].label} from the start "
        "above, and the darkest end lowest. The bottom edge is nearly plain descent. "
        "**Click a point to run it.**"
    )
    seconds = seconds_for_momentum_map(landscape, steps)
    work = Computation(momentum_map, landscape, start, steps, nesterov, seconds=seconds)
    if picture := result_of(state, "momentum map", work, "Running every point", Priority.NORMAL):
        mount("chart", momentum_chart(picture, settings, optimizer), "momentum map", run_point)


def _run(state: LessonState[DescentSettings], **point: float | str) -> None:
    wanted = point | {"scheduler": "constant"}
    state.change(**{name: value for name, value in wanted.items() if state.can_change(name)})
