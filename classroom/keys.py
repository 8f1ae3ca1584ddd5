"""The teacher's key and the join code. They are kept, so that a class outlives a restart."""

import hmac
import os
from functools import cache

from classroom.store import Store, StoreError, shared_store
from classroom.texts import random_code


def teacher_key() -> str:
    return os.environ.get("DESCENT_LAB_TEACHER_KEY") or _secret(shared_store(), "teacher key", 24)


def lasting_join_code() -> str:
    return _secret(shared_store(), "join code", 10)


def teacher_ticket() -> str:
    """The cookie that the key is exchanged for. Guessing keys gets nobody nearer to it."""
    salt = _secret(shared_store(), "salt", 32)
    return hmac.new(salt.encode(), teacher_key().encode(), "sha256").hexdigest()


@cache
def _secret(store: Store, name: str, length: int) -> str:
    fresh = random_code(length)
    try:
        if known := store.rows("SELECT value FROM secrets WHERE name = ?", name):
            return str(known[0]["value"])
        with store.writing() as database:
            database.execute("INSERT OR IGNORE INTO secrets VALUES (?, ?)", (name, fresh))
            [value] = database.execute(
                "SELECT value FROM secrets WHERE name = ?", (name,)
            ).fetchone()
            return str(value)
    except StoreError:  # the lessons must start all the same, and this one lasts until they stop
        return fresh
