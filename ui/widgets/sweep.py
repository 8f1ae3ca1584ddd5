"""The Rate sweep tab: every rate's result on a quick page, and the range test on the others."""

import math
from typing import Any

import streamlit as st

from core.formatting import count, rate
from core.steps import InputError
from core.training.cost import cost_of
from core.training.range_test import UPDATES, RangeTest, range_test
from jobs.computation import Computation
from jobs.request import Priority
from ui.charts.parts import Json
from ui.charts.sweep import range_test_panel, sweep_panel
from ui.widgets.component import mount
from ui.widgets.markdown import literal
from ui.widgets.waiting import result_of
from ui.workspace import rates
from ui.workspace.state import LessonState

RATES_IN_A_SWEEP = 56


def tab(state: LessonState[Any]) -> None:
    if state.lesson.starts_by_itself:
        _sweep(state)
    else:
        _range_test(state)


def _show(state: LessonState[Any], panel: Json, digits: int) -> None:
    def take_rate(point: dict[str, float]) -> None:
        state.change(lr=f"{point['x']:.{digits}g}")

    mount("chart", {"panels": [panel]}, state.key("sweep"), take_rate)


def _sweep(state: LessonState[Any]) -> None:
    settings = state.settings
    st.markdown(
        f"Each point is a whole run of {count(settings.length, settings.epoch_name)} at another "
        "rate, with everything else as it is now. **Click a point to take its rate.**"
    )
    bar = st.empty()
    while True:
        try:
            with state.lock:
                endings, missing = rates.endings(state, "sweep", Priority.NORMAL, RATES_IN_A_SWEEP)
        except InputError as refusal:
            bar.error(literal(str(refusal)))
            return
        request = state.claims.get("sweep")
        if not (missing and request):
            break
        if not request.wait(0.3):
            bar.progress(len(endings) / (len(endings) + missing), "Running each rate")
    bar.empty()
    if endings:
        _show(state, sweep_panel(endings, settings.lr, settings.loss_name), digits=3)


def _range_test(state: LessonState[Any]) -> None:
    settings, default = state.settings, state.lesson.default
    # Neither the rate, nor its schedule, nor the run's length has a say in the test.
    unused = {name: default.chosen(name) for name in ("lr", "scheduler", settings.length_setting)}
    tested = settings.adjusted(unused | {"more_epochs": 0})[0].canonical()
    epochs = math.ceil(UPDATES / tested.updates_per_epoch)
    seconds = 0.2 + epochs * cost_of(tested).seconds_per_epoch
    work = Computation(range_test, tested, seconds=seconds, private=tested.private)
    st.markdown(
        f"The **range test**: one run of up to {UPDATES} updates, whose rate rises with each. "
        "**Click the curve to take a rate.**"
    )
    test = result_of(state, "range test", work, "Running the test", Priority.NORMAL)
    if test:
        st.markdown(literal(_reading(test)))
        if len(test.losses) > 1:
            _show(state, range_test_panel(test, settings.lr), digits=2)


def _reading(test: RangeTest) -> str:
    if not (test.suggested and test.falls_from):
        return "The loss did not clearly fall at any rate in so few updates, so none is suggested."
    low, high = map(rate, test.suggested)
    falls, lowest = (rate(float(f"{at:.1g}")) for at in (test.falls_from, test.lowest_at))
    if test.turns_up:
        why = f"It is lowest near {lowest} and rises after that, so stay well below that rate."
    else:
        why = f"It is lowest near {lowest}, and no rate that was tried made it clearly rise again."
    return f"Try a rate from {low} to {high}. The loss is clearly falling by {falls}. {why}"
