"""A teacher's own questions, and sets of questions and tasks."""

from dataclasses import dataclass
from typing import Literal

import msgspec

from classroom.store import Store, StoreError
from classroom.texts import MOST_IN_A_NAME, MOST_IN_A_QUESTION, one_line, random_code

MOST_CHOICES = 6
MOST_IN_A_SET = 50


class Goal(msgspec.Struct, frozen=True):
    result: str  # a headline result's label, or "Verdict"
    comparison: Literal["<=", ">=", "=="]
    value: float | str


class Definition(msgspec.Struct, frozen=True):
    """A prediction has choices, and a challenge a goal. Anything else is answered in writing."""

    title: str
    question: str
    runs: list[dict[str, str]]  # settings as a link has them: the current run, then the kept ones
    choices: list[str] = []
    right_choice: str | None = None
    goal: Goal | None = None
    unlocked: list[str] = []


@dataclass(frozen=True)
class Question:
    id: str
    class_id: int
    lesson: str
    definition: str  # as JSON, which can be hashed

    @property
    def key(self) -> str:
        return f"{self.lesson}/{self.id}"

    def read(self) -> Definition:
        return msgspec.json.decode(self.definition, type=Definition)


@dataclass(frozen=True)
class TaskSet:
    id: str
    class_id: int
    title: str
    tasks: list[str]


def add_question(store: Store, class_id: int, lesson: str, wanted: Definition) -> Question:
    choices = [one_line(MOST_IN_A_NAME, "A choice", choice) for choice in wanted.choices]
    question = one_line(MOST_IN_A_QUESTION, "The question", wanted.question)
    if not question:
        raise StoreError("Write the question first.")
    if choices and not 2 <= len(set(choices)) == len(choices) <= MOST_CHOICES:
        raise StoreError(f"A prediction needs from 2 to {MOST_CHOICES} choices, all different.")
    if wanted.goal and not wanted.unlocked:
        raise StoreError("A challenge needs at least one setting that may move.")
    right = choices[wanted.choices.index(wanted.right_choice)] if wanted.right_choice else None
    title = one_line(MOST_IN_A_NAME, "The title", wanted.title) or "Your teacher asks"
    definition = msgspec.structs.replace(
        wanted, title=title, question=question, choices=choices, right_choice=right
    )
    added = Question(
        f"q{random_code(8)}", class_id, lesson, msgspec.json.encode(definition).decode()
    )
    with store.writing() as database:
        database.execute(
            "INSERT INTO questions VALUES (:id, :class_id, :lesson, :definition)", vars(added)
        )
    return added


def find_question(store: Store, question_id: str) -> Question | None:
    rows = store.rows("SELECT * FROM questions WHERE id = ?", question_id)
    return Question(**rows[0]) if rows else None


def questions_of(store: Store, class_id: int) -> list[Question]:
    rows = store.rows("SELECT * FROM questions WHERE class_id = ? ORDER BY rowid", class_id)
    return [Question(**row) for row in rows]


def add_set(store: Store, class_id: int, title: str, tasks: list[str]) -> TaskSet:
    if not 1 <= len(tasks) <= MOST_IN_A_SET:
        raise StoreError(f"A set needs from 1 to {MOST_IN_A_SET} tasks.")
    title = one_line(MOST_IN_A_NAME, "The title", title) or "Your set"
    added = TaskSet(random_code(8), class_id, title, tasks)
    with store.writing() as database:
        listed = msgspec.json.encode(tasks).decode()
        database.execute(
            "INSERT INTO sets VALUES (?, ?, ?, ?)", (added.id, class_id, title, listed)
        )
    return added


def find_set(store: Store, set_id: str) -> TaskSet | None:
    return next(iter(_sets(store, "id = ?", set_id)), None)


def sets_of(store: Store, class_id: int) -> list[TaskSet]:
    return _sets(store, "class_id = ?", class_id)


def _sets(store: Store, condition: str, value: object) -> list[TaskSet]:
    rows = store.rows(f"SELECT * FROM sets WHERE {condition} ORDER BY rowid", value)
    return [TaskSet(**{**row, "tasks": msgspec.json.decode(row["tasks"])}) for row in rows]
