"""The Compare menu: kept runs, races, and repeats with other seeds."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from core.feedback.comparisons import MOST_KEPT, SEEDS, optimizer_race, scheduler_race
from core.training.settings import S
from ui.stage.advice import toggle_luck
from ui.widgets.markdown import literal
from ui.workspace.differences import describe, differences
from ui.workspace.state import LessonState


def menu(state: LessonState[S]) -> None:
    kept, settings = state.experiment.kept, state.settings
    shown = (state.playback.settings if state.playback else settings).canonical()
    is_full = len(kept) >= MOST_KEPT
    _button(
        state,
        f"{MOST_KEPT} runs are kept, the most there can be" if is_full else "Keep this run",
        "Its curve stays while you change a setting.",
        partial(state.update, kept=(*kept, shown)),
        disabled=is_full or shown in kept,
    )
    races: dict[str, Sequence[S]] = {
        "Race the schedulers": scheduler_race(settings),
        "Race the optimizers, at the same rate": optimizer_race(settings, same_rate=True),
        "Race the optimizers, each at a rate that suits it": optimizer_race(
            settings, same_rate=False
        ),
    }
    for label, runs in (races | dict(state.lesson.comparisons)).items():
        meaning = "Runs these together, in place of the kept runs."
        racers = list(dict.fromkeys(map(state.keeping_hidden, runs)))
        _button(state, label, meaning, partial(_race, state, racers), disabled=len(racers) < 2)
    _luck_button(state)
    differing = differences(settings, *kept)
    for position, run in enumerate(kept):
        label = f"Remove {literal(describe(run, differing) or 'this run')}"
        remove = partial(state.update, kept=tuple(other for other in kept if other != run))
        options = {"key": f"remove {position}", "type": "tertiary"}
        _button(state, label, "Takes it off the chart.", remove, **options)
    if kept:
        remove_all = partial(state.update, kept=(), luck=False)
        _button(state, "Remove all", "Leaves only the current run.", remove_all)


def _luck_button(state: LessonState[Any]) -> None:
    experiment = state.experiment
    uses_chance = any(run.uses_chance for run in experiment.compared)
    _button(
        state,
        "Back to one seed" if experiment.luck else "Was it luck?",
        f"Repeats each run with {SEEDS} seeds."
        if uses_chance
        else "Nothing in this run is random.",
        partial(toggle_luck, state),
        disabled=not (uses_chance or experiment.luck),
    )


def _button(
    state: LessonState[Any], label: str, meaning: str, action: Callable[[], None], **options: Any
) -> None:
    def act() -> None:
        with state.lock:
            action()
        st.session_state[state.key("Compare")] = False  # the open menu would cover the result

    st.button(label, help=meaning, on_click=act, **options)


def _race(state: LessonState[S], runs: Sequence[S]) -> None:
    kept = tuple(run.canonical() for run in runs[1:])
    # Racers differ most near the end, where a linear axis shows them as one line.
    state.update(settings=runs[0], kept=kept, luck=False, log=True)
    state.wants_training = True
