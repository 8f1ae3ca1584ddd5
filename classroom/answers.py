"""What a student has given for a task. Each function returns once that is on the disk."""

import sqlite3
import time
from dataclasses import dataclass

import msgspec

from classroom.store import Store
from classroom.students import Student
from classroom.texts import MOST_IN_AN_ANSWER, within


class Line(msgspec.Struct, frozen=True):
    """A run's loss, at few enough points to store."""

    label: str
    x: list[float]
    y: list[float]


class Result(msgspec.Struct, frozen=True):
    success: bool | None  # None for a question that has no right answer
    summary: str
    explanation: str
    right_answer: str = ""  # of a prediction
    settings: str = ""  # of a challenge, in words
    query: str = ""  # of the link to that attempt
    score: float | None = None  # the measure that the goal is about
    rank: float | None = None  # lower is better
    lines: list[Line] = []

    @property
    def order(self) -> tuple[bool, float]:
        return not self.success, float("inf") if self.rank is None else self.rank


@dataclass(frozen=True)
class Asked:
    task: str  # a lesson and a task: iris/flat
    title: str
    question: str


@dataclass(frozen=True)
class Answer:
    student_id: int
    task: str
    title: str
    question: str
    prediction: str | None
    written: str
    attempts: int
    tried: str
    result: Result | None
    given_at: float

    @property
    def is_solved(self) -> bool:
        return bool(self.result and self.result.success)

    @property
    def is_done(self) -> bool:
        """A challenge is done when it is solved, and anything else once it is answered."""
        if self.prediction is not None:
            return self.result is not None
        return self.is_solved if self.attempts else bool(self.written)


def predict(store: Store, student: Student, asked: Asked, prediction: str) -> None:
    """The first prediction stands."""
    with store.writing() as database:
        _begin(database, student, asked)
        database.execute(
            "UPDATE answers SET prediction = ?, attempts = 1, given_at = ? "
            "WHERE student_id = ? AND task = ? AND prediction IS NULL",
            (prediction, time.time(), student.id, asked.task),
        )


def attempt(store: Store, student: Student, asked: Asked, query: str) -> None:
    with store.writing() as database:
        _begin(database, student, asked)
        database.execute(
            "UPDATE answers SET attempts = attempts + 1, tried = ?, given_at = ? "
            "WHERE student_id = ? AND task = ?",
            (query, time.time(), student.id, asked.task),
        )


def write(store: Store, student: Student, asked: Asked, text: str) -> None:
    text = within(MOST_IN_AN_ANSWER, "The answer", text)
    with store.writing() as database:
        _begin(database, student, asked)
        database.execute(
            "UPDATE answers SET written = ?, given_at = ? WHERE student_id = ? AND task = ?",
            (text, time.time(), student.id, asked.task),
        )


def record(store: Store, student: Student, task: str, result: Result) -> None:
    """The best result stays, so a solved challenge stays solved."""
    key = (student.id, task)
    with store.writing() as database:
        row = database.execute(
            "SELECT * FROM answers WHERE student_id = ? AND task = ?", key
        ).fetchone()
        earlier = _answer(row).result if row else None
        if earlier is None or result.order < earlier.order:
            database.execute(
                "UPDATE answers SET result = ? WHERE student_id = ? AND task = ?",
                (msgspec.json.encode(result).decode(), *key),
            )


def answers_of(store: Store, student: Student) -> dict[str, Answer]:
    rows = store.rows("SELECT * FROM answers WHERE student_id = ? ORDER BY rowid", student.id)
    return {row["task"]: _answer(row) for row in rows}


def answers_in_class(store: Store, class_id: int, lines_for: str = "") -> list[Answer]:
    """Their curves are most of their size, so only one task's are read."""
    rows = store.rows(
        "SELECT student_id, task, title, question, prediction, written, attempts, tried, given_at, "
        "iif(task = ?, result, json_remove(result, '$.lines')) AS result "
        "FROM answers JOIN students ON students.id = student_id WHERE class_id = ? "
        "ORDER BY given_at",
        lines_for,
        class_id,
    )
    return [_answer(row) for row in rows]


def _begin(database: sqlite3.Connection, student: Student, asked: Asked) -> None:
    database.execute(
        "INSERT OR IGNORE INTO answers (student_id, task, title, question, given_at) "
        "VALUES (?, ?, ?, ?, ?)",
        (student.id, asked.task, asked.title, asked.question, time.time()),
    )


def _answer(row: sqlite3.Row) -> Answer:
    result = msgspec.json.decode(row["result"], type=Result) if row["result"] else None
    return Answer(**{**row, "result": result})
