"""The SQLite file. Copies of the app on one host share it."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

VERSION = 1
APPLICATION_ID = int.from_bytes(b"DLab")
FILE_NAME = "class.sqlite3"
SCHEMA = Path(__file__).with_name("schema.sql")
SECONDS_TO_WAIT_FOR_ANOTHER_COPY = 20

CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "it or its folder is read-only",
    "SQLITE_CANTOPEN": "it cannot be opened, so its folder may be read-only",
    "SQLITE_NOTADB": "it is damaged",
    "SQLITE_CORRUPT": "it is damaged",
    "SQLITE_IOERR": "the disk reports an error, and may be full",
    "SQLITE_BUSY": "another program keeps it locked",
}


class StoreError(Exception):
    """Nothing was saved. The text names the cause, for the visitor."""


class Store:
    """If the file cannot be used it is left as it is, `problem` says why, and memory stands in."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.problem = ""
        self._write_lock, self._read_lock = threading.RLock(), threading.RLock()
        try:
            self._writer = _open_file(self.path)
            self._reader = _connect(self.path)  # so that reading never waits for the disk to write
        except (OSError, sqlite3.Error, StoreError) as error:
            self.problem = _cause(error)
            self._reader = self._writer = _connect(":memory:")
            self._read_lock = self._write_lock
            _create(self._writer)

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._read_lock, _explained("read"):
            return self._reader.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is on the disk when the block ends, or none of it."""
        with self._write_lock, _explained("written to"), self._writer as database:
            database.execute("BEGIN IMMEDIATE")
            yield database

    def erase_traces(self) -> None:
        """The log still holds the pages of what has just been deleted."""
        with self._write_lock, self._read_lock, _explained("written to"):
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._reader.close()
        self._writer.close()


@cache
def shared_store() -> Store:
    chosen = os.environ.get("DESCENT_LAB_DATA_DIR")
    return Store(Path(chosen).expanduser() if chosen else user_data_path("descent-lab", False))


def _open_file(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # SQLite gives its log files the permissions that it finds here.
    os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    database = _connect(path)
    try:
        _check(database)
        path.chmod(0o600)
        _use_write_ahead_log(database)
        _create(database)
    except BaseException:
        database.close()
        raise
    return database


def _connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(
        path, SECONDS_TO_WAIT_FOR_ANOTHER_COPY, isolation_level=None, check_same_thread=False
    )
    database.row_factory = sqlite3.Row
    for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = FULL"):
        database.execute(f"PRAGMA {pragma}")
    return database


def _check(database: sqlite3.Connection) -> None:
    # In one statement, as another copy may be making the tables just now.
    version, application, tables = database.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > VERSION:
        raise StoreError("it was written by a newer version of Descent Lab")
    if tables and (application, version) != (APPLICATION_ID, VERSION):
        raise StoreError("it is damaged, or another program's")
    if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise StoreError("it is damaged")


def _use_write_ahead_log(database: sqlite3.Connection) -> None:
    """This is the one statement that does not wait by itself for another copy."""
    for _ in range(10 * SECONDS_TO_WAIT_FOR_ANOTHER_COPY):
        try:
            database.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.1)


def _create(database: sqlite3.Connection) -> None:
    with database:
        database.execute("BEGIN IMMEDIATE")
        if database.execute("PRAGMA user_version").fetchone()[0] == VERSION:
            return
        # executescript would end the transaction.
        for statement in SCHEMA.read_text(encoding="utf-8").split(";\n"):
            database.execute(statement)
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {VERSION}")
        add_class(database, "")


def add_class(database: sqlite3.Connection, title: str) -> None:
    """There is always a class, so the store makes the first itself."""
    title, now = title or time.strftime("Class of %Y-%m-%d"), time.time()
    database.execute(
        "INSERT INTO classes (title, started_at, opened_at) VALUES (?, ?, ?)", (title, now, now)
    )


@contextmanager
def _explained(done: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise StoreError(f"The store cannot be {done}: {_cause(error)}.") from error


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"its folder cannot be written to ({error.strerror})"
    if isinstance(error, sqlite3.Error):
        kind = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        return CAUSES.get(kind, str(error))
    return str(error)
