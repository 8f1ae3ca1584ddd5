import gzip
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from classroom import answers, classes, questions, students
from classroom.room import Room
from classroom.store import FILE_NAME, VERSION, Store, StoreError
from core.lessons.catalog import LESSONS
from tests.classroom.giving import ESSAY, named, predicts
from ui.workspace import tasks


def test_a_store_of_version_1_opens_whole(tmp_path, monkeypatch):
    """The app itself wrote this file. It must never be remade."""
    packed = Path(__file__).parent / "stores" / "version-1.sqlite3.gz"
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress(packed.read_bytes()))
    store = Store(tmp_path)
    monkeypatch.setattr(tasks, "shared_store", lambda: store)
    current, earlier = classes.all_classes(store)
    assert (store.problem, current.title, earlier.title) == ("", "Tuesday", "Monday")

    room = Room(store, earlier.id, lines_for="gradient_descent/three-steps")
    [zoe] = room.students.values()
    given = room.by_student[zoe.id]
    guess, challenge = (given[f"gradient_descent/{task}"] for task in ("direction", "three-steps"))
    assert (zoe.name, guess.prediction, guess.written) == (
        "Zoë",
        "To the left",
        "The slope’s sign.",
    )
    assert (room.outcome(guess), room.outcome(challenge), challenge.attempts) == (
        "wrong",
        "solved",
        2,
    )
    assert (challenge.result.settings, challenge.result.lines[0].y) == ("rate 0.5", [25, 0, 0, 0])
    assert students.take_over(store, "another device", zoe.spaced_code)

    [task_set] = questions.sets_of(store, earlier.id)
    poll, goal, built_in = (tasks.task_at(key)[1] for key in task_set.tasks)
    assert ([option.text for option in poll.options], built_in.id) == (["Yes", "No"], "flat")
    assert (goal.goal, goal.unlocked) == (["a.m >= 1.9"], ["lr"])
    assert goal.settings(LESSONS["linear_slope"].default)[0].lr == 0.001
    assert len(store.rows("SELECT * FROM secrets")) == 3


def test_only_its_owner_can_read_it_or_its_log(store):
    named(store, "Ada")
    files = list(store.path.parent.iterdir())
    assert len(files) == 3
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}
    assert stat.S_IMODE(store.path.parent.stat().st_mode) == 0o700
    assert store.rows("PRAGMA user_version")[0][0] == VERSION
    assert store.rows("PRAGMA journal_mode")[0][0] == "wal"


def newer(path):
    database = sqlite3.connect(path)
    database.execute(f"PRAGMA user_version = {VERSION + 1}")
    database.close()


def foreign(path):
    path.unlink()
    database = sqlite3.connect(path)
    database.execute("CREATE TABLE recipes (name)")
    database.close()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (newer, "newer version"),
        (foreign, "another program's"),
        (lambda path: path.write_bytes(b"not a database" * 500), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (
            lambda path: path.write_bytes(
                path.read_bytes()[:4096].ljust(path.stat().st_size, b"\7")
            ),
            "damaged",
        ),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(store, spoil, cause):
    store.close()
    spoil(store.path)
    before = store.path.read_bytes()
    again = Store(store.path.parent)
    predicts(again, named(again, "Ada"), "A")
    assert cause in again.problem
    assert len(Room(again, 1).answers) == 1
    assert store.path.read_bytes() == before


def test_a_folder_that_cannot_be_written_to_is_named(tmp_path):
    (tmp_path / "file").touch()  # root could write to a folder whatever its permissions
    assert "folder cannot be written to" in Store(tmp_path / "file" / "data").problem


def test_a_full_disk_refuses_an_answer_and_keeps_the_earlier_ones(store):
    first = named(store, "Ada")
    predicts(store, first, "A")
    store._writer.execute("PRAGMA max_page_count = 1")  # SQLite then fails as on a full disk
    with pytest.raises(StoreError, match="the disk is full"):
        for number in range(100):
            answers.write(store, students.student_for(store, str(number)), ESSAY, "x" * 2000)
    assert answers.answers_of(store, first)["iris/flat"].prediction == "A"


def test_copies_that_start_together_share_one_class(tmp_path):
    with ThreadPoolExecutor(6) as threads:
        copies = list(threads.map(Store, [tmp_path] * 6))
        list(threads.map(named, copies, "ABCDEF"))
    assert [copy.problem for copy in copies] == [""] * 6
    [only] = classes.all_classes(copies[0])
    assert len(Room(copies[0], only.id).students) == 6


def test_a_deleted_class_leaves_no_trace_on_the_disk(store):
    answers.write(store, named(store, "Unmistakable Name"), ESSAY, "unmistakable words")
    classes.delete_class(store, classes.current_class(store).id)
    assert not Room(store, classes.current_class(store).id).students
    for file in store.path.parent.iterdir():
        assert b"nmistakable" not in file.read_bytes()
