"""A teacher's own question, on the experiment that is on screen."""

from typing import Any

import streamlit as st

from classroom import classes, questions
from classroom.questions import Definition, Goal
from classroom.store import StoreError
from classroom.texts import MOST_IN_A_NAME, MOST_IN_A_QUESTION
from core.feedback.verdict import Outcome
from core.training.optimizers import OPTIMIZERS
from core.training.schedulers import SCHEDULERS
from ui.widgets.markdown import literal
from ui.widgets.navigation import go_to_task
from ui.workspace.state import LessonState

PREDICTION, CHALLENGE, WRITTEN = "A prediction", "A challenge", "A written answer"
NO_RIGHT_CHOICE = "None: it is a poll"


@st.dialog("Ask the room", width="medium")
def ask_the_room(state: LessonState[Any]) -> None:
    # No link holds a table, so nothing could be run or judged for the students.
    kinds = [WRITTEN] if state.settings.private else [PREDICTION, CHALLENGE, WRITTEN]
    kind = st.radio("Kind of question", kinds, horizontal=True)
    title = st.text_input("Title", max_chars=MOST_IN_A_NAME, placeholder="Your teacher asks")
    question = st.text_area("Question", max_chars=MOST_IN_A_QUESTION, height=68)
    parts: dict[str, Any] = {}
    if kind == PREDICTION:
        parts = _prediction()
    elif kind == CHALLENGE:
        parts = _challenge(state)
    brings_everyone = st.checkbox("Bring everyone to it now", value=True)
    if not st.button("Ask it", type="primary"):
        return
    if kind == PREDICTION and not parts["choices"]:
        st.error("A prediction needs its choices, one on each line.")
        return
    store, definition = state.coursework.store, Definition(title, question, _runs(state), **parts)
    try:
        class_id = classes.current_class(store).id
        added = questions.add_question(store, class_id, state.lesson.name, definition)
        if brings_everyone:
            classes.summon(store, f"{added.lesson}?task={added.id}")
    except StoreError as error:
        st.error(literal(str(error)))
        return
    go_to_task(added.key)


def _runs(state: LessonState[Any]) -> list[dict[str, str]]:
    """Every value is written out, so that a later release's defaults cannot change the question."""
    return [
        {
            name: field.as_text(run.chosen(name))
            for name, field in run.fields().items()
            if run.uses(name)
        }
        for run in state.experiment.compared
    ]


def _prediction() -> dict[str, Any]:
    typed = st.text_area("Choices, one on each line", max_chars=MOST_IN_A_QUESTION, height=100)
    choices = [line.strip() for line in typed.splitlines() if line.strip()]
    right = st.selectbox("The right choice", [NO_RIGHT_CHOICE, *choices], filter_mode=None)
    return {"choices": choices, "right_choice": None if right == NO_RIGHT_CHOICE else right}


def _challenge(state: LessonState[Any]) -> dict[str, Any]:
    settings = state.settings
    results = {result.label: result for result in state.lesson.results_of(settings)}
    measures = [*results, "Verdict"]
    if all(result.column != "loss" for result in results.values()):
        measures.append("Loss")
    measure, comparison, value = st.columns(3)
    label = measure.selectbox("Goal", measures, filter_mode=None)
    if label == "Verdict":
        sound = [outcome.value for outcome in Outcome if outcome.is_sound]
        goal = Goal(label, "==", comparison.selectbox("Must be", sound, filter_mode=None))
    else:
        is_share = label in results and results[label].as_percent
        signs: dict[str, Any] = {"at most": "<=", "at least": ">="}
        sign = comparison.selectbox("Must be", signs, index=int(is_share), filter_mode=None)
        limit = value.number_input("Value in %" if is_share else "Value", value=0.0, format="%.10g")
        goal = Goal(label, signs[sign], limit / 100 if is_share else limit)
    labels = {name: field.label for name, field in settings.fields().items() if settings.uses(name)}
    labels.pop("more_epochs", None)
    unlocked = st.multiselect("Settings that may move", labels, ["lr"], labels.__getitem__)
    # Whoever may choose a scheduler or an optimizer may set it, too.
    for name, entries in (("scheduler", SCHEDULERS), ("optimizer", OPTIMIZERS)):
        if name in unlocked:
            unlocked += [own for entry in entries.values() for own in entry.settings]
    return {"goal": goal, "unlocked": list(dict.fromkeys(unlocked))}
