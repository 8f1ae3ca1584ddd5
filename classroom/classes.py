"""Classes. Each has its own students, answers and questions, and one is the current one."""

import time
from dataclasses import dataclass

from classroom.store import Store, add_class
from classroom.texts import MOST_IN_A_NAME, one_line


@dataclass(frozen=True)
class Class:
    id: int
    title: str
    started_at: float
    opened_at: float
    summoned_at: float
    summoned_to: str


def all_classes(store: Store) -> list[Class]:
    """The current one comes first."""
    return [Class(**row) for row in store.rows("SELECT * FROM classes ORDER BY opened_at DESC")]


def current_class(store: Store) -> Class:
    return Class(**store.rows("SELECT * FROM classes ORDER BY opened_at DESC LIMIT 1")[0])


def start_class(store: Store, title: str) -> None:
    title = one_line(MOST_IN_A_NAME, "The title", title)
    with store.writing() as database:
        add_class(database, title)


def reopen_class(store: Store, class_id: int) -> None:
    with store.writing() as database:
        database.execute("UPDATE classes SET opened_at = ? WHERE id = ?", (time.time(), class_id))


def delete_class(store: Store, class_id: int) -> None:
    with store.writing() as database:
        database.execute("DELETE FROM classes WHERE id = ?", (class_id,))
        if not database.execute("SELECT 1 FROM classes").fetchone():
            add_class(database, "")
    store.erase_traces()


def summon(store: Store, link: str) -> None:
    """Bring the current class to this link."""
    with store.writing() as database:
        database.execute(
            "UPDATE classes SET summoned_at = ?, summoned_to = ? WHERE id = ?",
            (time.time(), link, current_class(store).id),
        )
