"""Finds a task: one of a lesson's own, or a teacher's question made into one."""

from functools import lru_cache
from typing import Any

from classroom.answers import Asked
from classroom.questions import Definition, Goal, Question, find_question
from classroom.store import StoreError, shared_store
from core.feedback.tasks import Option, Task
from core.formatting import exact
from core.lessons.base import Lesson
from core.lessons.catalog import LESSONS


def find_task(lesson: Lesson[Any], task_id: str | None) -> Task | None:
    if not task_id or task_id in lesson.tasks:
        return lesson.tasks.get(task_id or "")
    try:
        question = find_question(shared_store(), task_id)
    except StoreError:
        return None
    return _as_task(question) if question and question.lesson == lesson.name else None


def task_at(key: str) -> tuple[Lesson[Any], Task] | None:
    """`key` is a lesson and a task, as in iris/flat."""
    name, _, task_id = key.partition("/")
    task = find_task(LESSONS[name], task_id) if name in LESSONS else None
    return (LESSONS[name], task) if task else None


def asked(lesson: Lesson[Any], task: Task) -> Asked:
    return Asked(f"{lesson.name}/{task.id}", f"{lesson.title}: {task.title}", task.question)


@lru_cache(maxsize=64)
def _as_task(question: Question) -> Task:
    lesson, definition = LESSONS[question.lesson], question.read()
    default = lesson.default
    results = lesson.results_of(default.adjusted(definition.runs[0])[0]) if default.can_run else []
    # The teacher's own words stay out of the explanation, which is a format string.
    figures = [f"{result.label}: {{a.{result.column}}}." for result in results]
    return Task(
        id=question.id,
        title=definition.title,
        question=f"{definition.question} {_goal_in_words(lesson, definition.goal)}".strip(),
        runs=definition.runs,
        explanation=" ".join([*figures, "Verdict: {a.verdict}."]),
        options=_options(definition),
        unlocked=definition.unlocked,
        goal=[_condition(lesson, definition.goal)] if definition.goal else [],
        has_right_answer=not definition.choices or definition.right_choice is not None,
    )


def _options(definition: Definition) -> list[Option]:
    return [
        Option(choice, when=[] if choice == definition.right_choice else None)
        for choice in definition.choices
    ]


def _goal_in_words(lesson: Lesson[Any], goal: Goal | None) -> str:
    if goal is None:
        return ""
    if isinstance(goal.value, str):
        return f"The goal: the verdict {goal.value}."
    is_share = any(one.as_percent and one.label == goal.result for one in lesson.results)
    limit = f"{100 * goal.value:.6g}%" if is_share else exact(goal.value)
    return f"The goal: {goal.result} at {'most' if goal.comparison == '<=' else 'least'} {limit}."


def _condition(lesson: Lesson[Any], goal: Goal) -> str:
    columns = {result.label: result.column for result in lesson.results}
    columns |= {"Verdict": "verdict", "Loss": "loss"}
    return f"a.{columns[goal.result]} {goal.comparison} {goal.value}"
