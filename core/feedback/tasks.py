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
    when: Sequence[str] | None  # the conditions under which it is right, or None for never


@dataclass(frozen=True)
class Judgement:
    success: bool | None  # None where no answer is the right one
    summary: str
    explanation: str
    right_answer: str = ""  # of a prediction
    score: float | None = None  # of a challenge: the measure that its first goal is about
    rank: float | None = None  # the same, turned so that lower is better


@dataclass(frozen=True)
class Task:
    """A prediction has `options`. A challenge has `unlocked` settings and a `goal`.

    A task with neither is answered in writing.
    """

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
    has_right_answer: bool = True

    @property
    def is_written(self) -> bool:
        return not (self.options or self.goal)

    def settings(self, default: S) -> list[S]:
        return [default.adjusted(changes)[0] for changes in self.runs]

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
        started = all(history.epochs_done for _, history in runs)
        explanation = self._explained(measures) if started else advice.judge(*runs[0]).evidence
        if self.goal:
            return self._judge_challenge(
                measures, explanation, is_sound=measures["a"]["verdict"].is_sound and started
            )
        if not self.has_right_answer:
            return Judgement(None, f"You predicted “{prediction}”.", explanation)
        happened = [o.text for o in self.options if o.when is not None and _holds(o.when, measures)]
        if prediction in happened:
            summary = f"You predicted “{prediction}”, and you were right."
            return Judgement(True, summary, explanation, prediction)
        right = happened[0] if happened else ""
        answer = f"“{right}”" if right else "none of these"
        summary = f"You predicted “{prediction}”, but it was {answer}."
        return Judgement(False, summary, explanation, right)

    def _explained(self, measures: Measures) -> str:
        written = {
            letter: SimpleNamespace(
                **{name: _written(name, value) for name, value in values.items()}
            )
            for letter, values in measures.items()
        }
        return self.explanation.format(**written)

    def _judge_challenge(self, measures: Measures, explanation: str, is_sound: bool) -> Judgement:
        if not is_sound:
            return Judgement(False, "Not yet.", explanation)
        term, sign, _ = self.goal[0].split(maxsplit=2)
        measure = _value(term, measures)
        score = measures["a"]["loss"] if isinstance(measure, str) else measure
        ranking = {"score": float(score), "rank": float(-score if ">" in sign else score)}
        if _holds(self.goal, measures):
            return Judgement(
                True, "Solved.", f"{explanation} {self.insight}".strip(), "", **ranking
            )
        return Judgement(False, "Not yet.", explanation, "", **ranking)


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
    parts = (condition.split(maxsplit=2) for condition in conditions)
    return all(
        COMPARISONS[sign](_value(left, measures), _value(right, measures))
        for left, sign, right in parts
    )


def _value(term: str, measures: Measures) -> Any:
    letter, _, name = term.partition(".")
    if letter in measures:
        return measures[letter][name]
    return term if term[0].isalpha() else float(term)


def _written(name: str, value: Any) -> str:
    if not isinstance(value, float):
        return f"{value:,}" if isinstance(value, int) else str(value)
    if name.endswith("accuracy"):
        return f"{value:.2%}"
    return rate(value) if name.endswith("lr") else number(value)
