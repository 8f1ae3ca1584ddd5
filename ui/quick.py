"""Short runs: computed whole whenever a control moves, then played back in the browser."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from core.history import History
from core.lesson import S
from ui import compare, layout
from ui.figures.parts import Curve, Json
from ui.session import current_visitor
from ui.state import Page


def compute(page: Page[S], also: Sequence[S] = ()) -> list[Curve[S]]:
    """The experiment's curves, then one for each run in `also`."""
    visitor, experiment = current_visitor(), page.experiment
    runs = experiment.runs
    watch = visitor.watch(page.lesson.name, [*runs, *also])
    if not visitor.pool.wait(watch):
        st.stop()  # a control has moved again, and a newer rerun has taken over
    if watch.state == "lost":
        st.error("The worker process that was computing this run died. Another has been started.")
        st.button("Try again", help="Computes this run anew.")
        st.stop()
    histories = [job.history for job in watch.jobs]
    if page.conceals_run:
        histories = [History(epochs=history.epochs.first(1)) for history in histories]
    curves = compare.curves_of(experiment, histories)
    layout.heading(page, curves, watch.weights)
    return [*curves, *map(Curve, also, histories[len(runs) :])]


def chart(
    page: Page[S],
    scene: Json,
    curves: Sequence[Curve[S]],
    on_click: Callable[[Any], None] | None = None,
) -> None:
    layout.chart(
        page, scene | {"identity": f"{hash(page.experiment)} {page.conceals_run}"}, curves, on_click
    )
