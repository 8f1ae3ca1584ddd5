"""Guided tasks: read from a lesson's tasks.toml, and judged from the runs that they ask for."""

import operator
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from core.feedback.advice import Advice
from core.formatting import number, rate
from core.training.history import History, Record
from core.training.settings import S

COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}

Measures = dict[str, dict[str, Any]]  # a run's letter → name → value


@dataclass(frozen=True)
class Option:
    text: str
    when: Sequence[str]


@dataclass(frozen=True)
class Judgement:
    success: bool
    summary: str
    explanation: str


@dataclass(frozen=True)
class Task:
    """A prediction has `options`. A challenge has `unlocked` settings and a `goal`."""

    id: str
    title: str
    question: str
    runs: Sequence[Mapping[str, Any]]  # changes to the default preset; they are called a, b, c
    explanation: str
    options: Sequence[Option] = ()
    unlocked: Sequence[str] = ()
    goal: Sequence[str] = ()
    insight: str = ""  # told only once it is solved
    solution: Mapping[str, Any] = field(default_factory=dict)
    uses_test_set: bool = False

    def settings(self, default: S) -> list[S]:
        return [default.replace(**changes) for changes in self.runs]

    def judge(
        self,
        advice: Advice[S],
        runs: Sequence[tuple[S, History]],
        prediction: str | None,
        test_scores: Record | None = None,
    ) -> Judgement:
        """`test_scores` are the first run's, for a task that uses the test set."""
        measures = {
            letter: _measure(advice, *run) for letter, run in zip("abcdefghijk", runs, strict=False)
        }
        if self.uses_test_set:
            assert test_scores
            accuracy = test_scores["accuracy"]
            gap = abs(accuracy - measures["a"]["validation_accuracy"])
            measures["a"] |= {"test_accuracy": accuracy, "test_gap": gap}
        written = {
            letter: SimpleNamespace(
                **{name: _written(name, value) for name, value in values.items()}
            )
            for letter, values in measures.items()
        }
        explanation = self.explanation.format(**written)
        if self.goal:
            solved = _holds(self.goal, measures) and not runs[0][1].failure
            if solved:
                return Judgement(True, "Solved.", f"{explanation} {self.insight}")
            return Judgement(False, "Not yet.", explanation)
        happened = [option.text for option in self.options if _holds(option.when, measures)]
        if prediction in happened:
            return Judgement(
                True, f"You predicted “{prediction}”, and you were right.", explanation
            )
        answer = f"“{happened[0]}”" if happened else "none of these"
        return Judgement(False, f"You predicted “{prediction}”, but it was {answer}.", explanation)


def read_tasks(file: Path) -> dict[str, Task]:
    entries = tomllib.loads(file.read_text(encoding="utf-8"))["task"] if file.exists() else []
    return {
        entry["id"]: Task(**entry | {"options": [Option(**o) for o in entry.get("options", ())]})
        for entry in entries
    }


def _measure(advice: Advice[S], settings: S, history: History) -> dict[str, Any]:
    values = dict(history.facts) | settings.values(settings.fields())
    for name, column in history.updates.items():
        values |= {f"first_{name}": column[0], f"last_{name}": column[-1]}
    for name, column in history.epochs.items():
        values |= {name: column[-1], f"first_{name}": column[0], f"lowest_{name}": column.min()}
    if "validation_loss" in history.epochs:
        values["best_epoch"] = int(history.epochs["validation_loss"].argmin())
    if "best_position" in history.facts:
        values["miss"] = np.abs(history.positions[-1] - history.facts["best_position"]).max()
    return values | {"verdict": advice.judge(settings, history).outcome}


def _holds(conditions: Sequence[str], measures: Measures) -> bool:
    """Each condition is a measure, a comparison, and a measure, a number or a verdict."""

    def value(term: str) -> Any:
        letter, _, name = term.partition(".")
        if letter in measures:
            return measures[letter][name]
        return term if term[0].isalpha() else float(term)

    parts = (condition.split(maxsplit=2) for condition in conditions)
    return all(COMPARISONS[sign](value(left), value(right)) for left, sign, right in parts)


def _written(name: str, value: Any) -> str:
    if not isinstance(value, float):
        return f"{value:,}" if isinstance(value, int) else str(value)
    if name.endswith("accuracy"):
        return f"{value:.2%}"
    return rate(value) if name.endswith("lr") else number(value)
