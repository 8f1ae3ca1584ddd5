"""The sidebar: one control for each setting, made from its declaration."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from core.settings.fields import Choice, Field, Number, Switch, Text
from core.training.optimizers import OPTIMIZERS
from core.training.schedulers import SCHEDULERS
from ui.widgets.glossary import help_for
from ui.state import Page

LOG_STOPS = (1, 1.5, 2, 3, 4, 5, 7)


def sidebar(page: Page[Any], lesson_first: Sequence[str] = ()) -> None:
    settings, task, projector = page.settings, page.task, page.experiment.projector
    length = f"{settings.length_setting}"
    main = ["lr", length, "scheduler"]
    if not projector:
        main[2:2] = ["more_epochs"] * (settings.total_epochs > settings.length)
        main += SCHEDULERS[settings.scheduler].settings
        main += [name for name, kind in settings.fields().items() if isinstance(kind, Text)]
    main = list(dict.fromkeys([*main, *(task.unlocked if task else ())]))
    with st.sidebar:
        if not (task or projector):
            _preset(page)
        for name in main:
            control(page, name)
        if not projector:
            _more_settings(page, lesson_first, shown=main)
            meaning = "Draws the loss in powers of ten. A loss that explodes is always drawn so."
            view_switch(page, "log", "Log axis", meaning)
            if settings.uses("start_y"):
                view_switch(page, "surface", "3-D surface", "Drag the surface to turn it.")
        meaning = "Only the chart and three controls, large. You choose when to reveal the result."
        view_switch(page, "projector", "Projector", meaning)


def _more_settings(page: Page[Any], lesson_first: Sequence[str], shown: Sequence[str]) -> None:
    panel = st.expander("More settings", key=page.key("more"), on_change="rerun")
    if panel.open:
        optimizer = ["optimizer", *OPTIMIZERS[page.settings.optimizer].settings]
        with panel:
            for name in dict.fromkeys([*lesson_first, *optimizer, *page.settings.fields()]):
                if name not in (*shown, "more_epochs"):
                    control(page, name)


def view_switch(page: Page[Any], name: str, label: str, meaning: str) -> None:
    value = getattr(page.experiment, name)
    bound(
        st.toggle, label, page.key(name), value, lambda on: page.update(**{name: on}), help=meaning
    )


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    on_change: Callable[[Any], None],
    **options: Any,
) -> None:
    """A widget that shows `value`, wherever it came from, and reports what the visitor picks."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(label, key=key, on_change=lambda: on_change(st.session_state[key]), **options)


def control(page: Page[Any], name: str) -> None:
    settings = page.settings
    if name in page.experiment.hide or not settings.uses(name):
        return
    kind: Field = settings.fields()[name]

    def show(widget: Callable[..., Any], label: str = kind.label, **options: Any) -> None:
        key = page.key(name if label == kind.label else f"{name}_exact")
        value = page.typos.get(name, settings.value(name))
        meaning = help_for(kind.label, kind.help) if label == kind.label else None
        options |= {"help": meaning, "disabled": page.is_locked(name)}
        bound(widget, label, key, value, lambda new: page.change(**{name: new}), **options)

    if isinstance(kind, Choice):
        labels = kind.options
        show(st.selectbox, options=labels, format_func=labels.get, filter_mode=None)
    elif isinstance(kind, Switch):
        show(st.toggle)
    elif isinstance(kind, Text):
        show(st.text_input)
    elif isinstance(kind, Number):
        # The box has no limits of its own: it would drop a value without saying what is used.
        box = {"step": 1} if kind.whole else {"step": 0.01, "format": "%.10g"}
        if not kind.slider:
            show(st.number_input, **box)
            return
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            stops = sorted({*slider_stops(kind, settings), settings.value(name)})
            show(st.select_slider, options=stops, format_func=kind.as_text)
            exact = f"{kind.label}, exact value"
            show(st.number_input, exact, label_visibility="collapsed", width=84, **box)


def slider_stops(kind: Number, settings: Any) -> list[float]:
    low, high = kind.bounds(settings)
    if kind.slider == "log":
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
        stops = [float(f"{digit}e{power}") for power in powers for digit in LOG_STOPS]
    elif kind.slider == "doubling":
        stops = [*range(1, 8), *(2**power for power in range(3, math.ceil(math.log2(high))))]
    else:
        power = math.floor(math.log10((high - low) / 20))
        first, last = math.ceil(low / 10**power), math.floor(high / 10**power)
        stops = [float(f"{multiple}e{power}") for multiple in range(first, last + 1)]
    inside = [stop for stop in (low, *stops, high) if low <= stop <= high]
    return [round(stop) for stop in inside] if kind.whole else inside


def _preset(page: Page[Any]) -> None:
    presets = page.lesson.presets
    if "preset" in page.experiment.hide:
        return
    bound(
        st.selectbox,
        "Preset",
        page.key("preset"),
        page.lesson.preset_of(page.settings),
        lambda name: page.update(settings=presets.get(name, page.settings)),
        options=presets,
        placeholder="Your own settings",
        filter_mode=None,
        help="A ready-made experiment. It sets every control.",
    )
