"""Keeps memory-hungry work from running thirty times at once when a class asks for it together."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


def one_at_a_time(function: Callable[P, R]) -> Callable[P, R]:
    """Put it above a cache, so that whoever has waited finds the result there."""
    lock = threading.Lock()

    @wraps(function)
    def in_turn(*args: P.args, **kwargs: P.kwargs) -> R:
        with lock:
            return function(*args, **kwargs)

    return in_turn
