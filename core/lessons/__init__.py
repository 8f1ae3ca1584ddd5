"""The lessons, in teaching order."""

from typing import Any

from core.lesson import Lesson
from core.lessons.descent import DESCENT
from core.lessons.mnist import MNIST
from core.lessons.slope import SLOPE

LESSONS: list[Lesson[Any]] = [DESCENT, SLOPE, MNIST]
