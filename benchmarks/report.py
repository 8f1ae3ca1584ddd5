"""Timing, and the one form in which a figure is printed."""

import time
from collections.abc import Callable
from itertools import count

_numbers = count(1)


def unused_number() -> int:
    """As a seed, or within a setting, it gives a run that nothing has cached."""
    return 100 + next(_numbers)


def seconds_of(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def compare(name: str, ours: float, against: str, theirs: float, unit: str = "s") -> None:
    print(
        f"{name}: {_written(ours)} {unit}; {against}: {_written(theirs)} {unit} "
        f"({ours / theirs:.2f}×)",
        flush=True,
    )


def _written(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
