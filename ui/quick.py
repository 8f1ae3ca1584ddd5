"""Short runs: computed whole whenever a control moves, then played back in the browser."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from core.lesson import S
from ui import layout
from ui.figures.parts import Curve, Json
from ui.session import current_visitor
from ui.state import Page


def compute(page: Page[S], also: Sequence[S] = ()) -> list[Curve[S]]:
    visitor = current_visitor()
    watch = visitor.watch(page.lesson.name, [page.settings, *also])
    if not visitor.pool.wait(watch):
        st.stop()  # a control has moved again, and a newer rerun has taken over
    if watch.state == "lost":
        st.error("The worker process that was computing this run died. Another has been started.")
        st.button("Try again")
        st.stop()
    return [
        Curve(run, job.history) for run, job in zip([page.settings, *also], watch.jobs, strict=True)
    ]


def show(
    page: Page[S],
    curves: list[Curve[S]],
    draw: Callable[[Sequence[Curve[S]], bool], Json],
    remark: str = "",
    on_click: Callable[[Any], None] | None = None,
) -> None:
    layout.headline(layout.results_of(page, curves[0]), [*layout.remarks(curves[0]), remark])
    scene = draw(curves, page.experiment.log) | {"identity": str(hash(page.experiment))}
    layout.chart(page, scene, on_click)
