"""The sidebar: one control for each setting, made from its declaration."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

import streamlit as st

from core.settings.fields import Choice, Field, Number, Switch, Text
from core.settings.stops import slider_stops
from core.training.optimizers import OPTIMIZERS
from core.training.schedulers import SCHEDULERS
from ui.widgets.component import mount
from ui.widgets.glossary import entry_for, help_for
from ui.workspace import sliding
from ui.workspace.state import LessonState

_WIDGET_NUMBERS = count(1)


def sidebar(
    state: LessonState[Any],
    beside: Sequence[str] = (),
    first_of_more: Sequence[str] = (),
    switches: Callable[[], None] = lambda: None,
) -> None:
    """`beside` are settings that stand with the main ones, and `switches` draws view switches."""
    settings, task, projector = state.settings, state.task, state.experiment.projector
    main = ["lr", settings.length_setting]
    if settings.total_epochs > settings.length and not projector:
        main.append("more_epochs")
    main.append("scheduler")
    if not projector:
        main += [*SCHEDULERS[settings.scheduler].settings, *beside]
    main = list(dict.fromkeys([*main, *(task.unlocked if task else ())]))
    with st.sidebar:
        if not (task or projector):
            _preset(state)
        for name in main:
            control(state, name)
        if not projector:
            _more_settings(state, first_of_more, shown=main)
            meaning = "Draws the loss in powers of ten. A loss that explodes is always drawn so."
            view_switch(state, "log", "Log axis", meaning)
            switches()
            st.toggle("Explain the controls", key="explains")
        meaning = "Only the chart and three controls, large. You choose when to reveal the result."
        view_switch(state, "projector", "Projector", meaning)


def _more_settings(state: LessonState[Any], first: Sequence[str], shown: Sequence[str]) -> None:
    panel = st.expander("More settings", key=state.key("more"), on_change="rerun")
    if panel.open:
        optimizer = ["optimizer", *OPTIMIZERS[state.settings.optimizer].settings]
        with panel:
            for name in dict.fromkeys([*first, *optimizer, *state.settings.fields()]):
                if name not in (*shown, "more_epochs"):
                    control(state, name)


def view_switch(state: LessonState[Any], name: str, label: str, meaning: str) -> None:
    def switch(on: bool) -> None:
        state.update(**{name: on})

    bound(st.toggle, label, state.key(name), getattr(state.experiment, name), switch, help=meaning)


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    on_change: Callable[[Any], None],
    **options: Any,
) -> None:
    """A widget that shows `value`, wherever it came from, and reports what the visitor picks.

    A value from elsewhere gets a new widget. A rerun that is already on its way still carries
    the old value, which the old widget would report as the visitor's choice.
    """
    keys = st.session_state.setdefault("widget keys", {})
    current = keys.get(key, key)
    if st.session_state.get(current, value) != value:
        current = keys[key] = f"{key} {next(_WIDGET_NUMBERS)}"
    if current not in st.session_state:
        st.session_state[current] = value

    def report() -> None:
        if keys.get(key, key) == current:  # Streamlit still calls back for a widget that has gone
            on_change(st.session_state[current])

    widget(label, key=current, on_change=report, **options)


def control(state: LessonState[Any], name: str) -> None:
    settings = state.settings
    if name in state.experiment.hide or not settings.uses(name):
        return
    field = settings.fields()[name]
    _widget(state, name, field)
    if st.session_state.get("explains"):
        st.markdown(f":small[{help_for(field.label, field.help)}]")


def _widget(state: LessonState[Any], name: str, field: Field) -> None:
    settings = state.settings

    def show(widget: Callable[..., Any], **options: Any) -> None:
        value = state.typos.get(name, settings.value(name))
        options |= {"help": help_for(field.label, field.help), "disabled": state.is_locked(name)}
        bound(
            widget,
            field.label,
            state.key(name),
            value,
            lambda new: state.change(**{name: new}),
            **options,
        )

    if isinstance(field, Choice):
        show(st.selectbox, options=field.options, format_func=field.options.get, filter_mode=None)
    elif isinstance(field, Switch):
        show(st.toggle)
    elif isinstance(field, Text):
        show(st.text_input)
    elif isinstance(field, Number) and field.slider:
        _slider(state, name, field)
    elif isinstance(field, Number):
        # The box has no limits of its own: it would drop a value without saying what is used.
        show(st.number_input, **({"step": 1} if field.whole else {"step": 0.01, "format": "%.10g"}))


def _slider(state: LessonState[Any], name: str, field: Number) -> None:
    """Our own, since Streamlit's reports only on release. It speaks to the stage directly."""
    content = {
        "lesson": state.lesson.name,
        "name": name,
        "label": field.label,
        "help": field.help,
        "glossary": entry_for(field.label),
        "stops": slider_stops(state.settings, name),
        "value": sliding.slider_rate(state) if name == "lr" else state.settings.value(name),
        "disabled": state.is_locked(name),
    }
    mount("slider", content, state.key(f"{name}_slider"))


def _preset(state: LessonState[Any]) -> None:
    if "preset" in state.experiment.hide:
        return
    bound(
        st.selectbox,
        "Preset",
        state.key("preset"),
        state.lesson.preset_of(state.settings),
        lambda name: state.choose_preset(name) if name else None,
        options=state.lesson.presets,
        placeholder="Your own settings",
        filter_mode=None,
        help="A ready-made experiment. It sets every control.",
    )
