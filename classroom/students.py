"""A student is known by a cookie, and on another device by their personal code."""

import hashlib
import sqlite3
import time
from dataclasses import dataclass

from classroom.classes import current_class
from classroom.store import Store, StoreError
from classroom.texts import MOST_IN_A_NAME, one_line, random_code

CODE_LENGTH = 8
MOST_IN_A_CLASS = 2000
SECONDS_UNTIL_AWAY = 75  # a tab in the background gives one sign of life a minute


@dataclass(frozen=True)
class Student:
    id: int
    class_id: int
    code: str
    name: str
    is_teacher: bool
    set_id: str
    place: str
    arrived_at: float
    seen_at: float

    @property
    def is_here(self) -> bool:
        return time.time() - self.seen_at < SECONDS_UNTIL_AWAY

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:4]}-{self.code[4:]}"


def find_student(store: Store, cookie: str) -> Student | None:
    """In the current class, unless a set's link or a code has since led to another."""
    rows = store.rows(
        "SELECT students.* FROM devices JOIN students ON students.id = student_id, "
        "(SELECT id AS current, opened_at FROM classes ORDER BY opened_at DESC LIMIT 1) "
        "WHERE cookie = ? AND (devices.class_id = current OR chosen_at > opened_at) "
        "ORDER BY chosen_at DESC LIMIT 1",
        _hashed(cookie),
    )
    return Student(**rows[0]) if rows else None


def student_for(store: Store, cookie: str) -> Student:
    return find_student(store, cookie) or enter_class(store, cookie, current_class(store).id)


def enter_class(store: Store, cookie: str, class_id: int) -> Student:
    with store.writing() as database:
        known = database.execute(
            "SELECT student_id FROM devices WHERE cookie = ? AND class_id = ?",
            (_hashed(cookie), class_id),
        ).fetchone()
        student_id = known[0] if known else _add_student(database, class_id)
        _link(database, cookie, class_id, student_id)
        return Student(
            **database.execute("SELECT * FROM students WHERE id = ?", (student_id,)).fetchone()
        )


def take_over(store: Store, cookie: str, typed_code: str) -> bool:
    """This device becomes that student's, if the code is anybody's."""
    code = "".join(filter(str.isalnum, typed_code.lower()))
    owners = store.rows("SELECT * FROM students WHERE code = ?", code)
    if not owners:
        return False
    owner, visitor = Student(**owners[0]), find_student(store, cookie)
    with store.writing() as database:
        _link(database, cookie, owner.class_id, owner.id)
        # Work done here without a name would be out of reach, so it comes along.
        if visitor and not visitor.name and visitor.class_id == owner.class_id:
            database.execute(
                "UPDATE OR IGNORE answers SET student_id = ? WHERE student_id = ?",
                (owner.id, visitor.id),
            )
            if visitor.id != owner.id:
                database.execute("UPDATE students SET seen_at = 0 WHERE id = ?", (visitor.id,))
    return True


def rename(store: Store, student: Student, name: str) -> None:
    name = one_line(MOST_IN_A_NAME, "The name", name)
    with store.writing() as database:
        database.execute("UPDATE students SET name = ? WHERE id = ?", (name, student.id))


def note_place(store: Store, student: Student, place: str, is_teacher: bool) -> None:
    now = time.time()
    arrived_at = student.arrived_at if place == student.place and student.is_here else now
    with store.writing() as database:
        database.execute(
            "UPDATE students SET place = ?, arrived_at = ?, seen_at = ?, is_teacher = ? "
            "WHERE id = ?",
            (place, arrived_at, now, is_teacher, student.id),
        )


def note_set(store: Store, student: Student, set_id: str) -> None:
    with store.writing() as database:
        database.execute("UPDATE students SET set_id = ? WHERE id = ?", (set_id, student.id))


def students_of(store: Store, class_id: int) -> list[Student]:
    rows = store.rows("SELECT * FROM students WHERE class_id = ? ORDER BY id", class_id)
    return [Student(**row) for row in rows]


def _add_student(database: sqlite3.Connection, class_id: int) -> int:
    count = "SELECT count(*) FROM students WHERE class_id = ?"
    if database.execute(count, (class_id,)).fetchone()[0] >= MOST_IN_A_CLASS:
        forgotten = database.execute(
            "DELETE FROM students WHERE id = (SELECT id FROM students WHERE class_id = ? "
            "AND name = '' AND id NOT IN (SELECT student_id FROM answers) "
            "ORDER BY seen_at LIMIT 1)",
            (class_id,),
        )
        if not forgotten.rowcount:
            raise StoreError(f"This class has {MOST_IN_A_CLASS:,} students, which is the limit.")
    added = database.execute(
        "INSERT INTO students (class_id, code) VALUES (?, ?)", (class_id, random_code(CODE_LENGTH))
    )
    assert added.lastrowid
    return added.lastrowid


def _link(database: sqlite3.Connection, cookie: str, class_id: int, student_id: int) -> None:
    database.execute(
        "INSERT OR REPLACE INTO devices VALUES (?, ?, ?, ?)",
        (_hashed(cookie), class_id, student_id, time.time()),
    )


def _hashed(cookie: str) -> str:
    return hashlib.sha256(cookie.encode()).hexdigest()
