"""Long work is a generator. It yields the share that is done, and can be set aside there."""

from collections.abc import Generator
from typing import TypeVar

R = TypeVar("R")

Steps = Generator[float, None, R]


class InputError(Exception):
    """What a visitor gave cannot be used. The text names the cause, for the visitor."""


def finish(steps: Steps[R]) -> R:
    """Do all the steps now."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: R = end.value
            return result


def part(steps: Steps[R], start: float, end: float) -> Steps[R]:
    """Steps that take a larger job from the share `start` to the share `end`."""
    while True:
        try:
            yield start + (end - start) * next(steps)
        except StopIteration as stop:
            result: R = stop.value
            return result
