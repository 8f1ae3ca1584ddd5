"""The one list of lessons, in teaching order."""

from importlib import import_module
from typing import Any

from core.lessons.base import Lesson

NAMES = [
    "gradient_descent",
    "linear_slope",
    "five_steps",
    "boundary",
    "iris",
    "mnist",
    "own_data",
]

LESSONS: dict[str, Lesson[Any]] = {
    name: import_module(f"core.lessons.{name}.lesson").LESSON for name in NAMES
}
