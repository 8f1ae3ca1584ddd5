"""In a worker: the generators that have been set aside between their turns."""

import pickle
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from core.steps import R, Steps

_suspended: dict[int, Steps[Any]] = {}


@dataclass(frozen=True)
class Progress(Generic[R]):
    share: float
    finished: bool = False
    result: R | None = None
    size_in_bytes: int = 0


def begin(
    number: int, seconds: float, function: Callable[..., Steps[R]], arguments: tuple[Any, ...]
) -> Progress[R]:
    _suspended[number] = function(*arguments)
    return resume(number, seconds)


def resume(number: int, seconds: float) -> Progress[Any]:
    steps, deadline = _suspended.pop(number), time.monotonic() + seconds
    try:
        share = next(steps)
        while time.monotonic() < deadline:
            share = next(steps)
    except StopIteration as end:
        return Progress(1, True, end.value, _size_of(end.value))
    _suspended[number] = steps
    return Progress(min(max(float(share), 0), 1))


def forget(number: int) -> None:
    _suspended.pop(number, None)


def _size_of(result: Any) -> int:
    arrays: list[pickle.PickleBuffer] = []  # handed over like this, they are not copied
    rest = pickle.dumps(result, protocol=5, buffer_callback=arrays.append)
    return len(rest) + sum(memoryview(array).nbytes for array in arrays)
