"""The lessons, in teaching order."""

from typing import Any

from core.lesson import Lesson
from core.lessons.descent import DESCENT
from core.lessons.five_steps import FIVE_STEPS
from core.lessons.iris import IRIS
from core.lessons.mnist import MNIST
from core.lessons.own_data import OWN_DATA
from core.lessons.slope import SLOPE

LESSONS: list[Lesson[Any]] = [DESCENT, SLOPE, FIVE_STEPS, IRIS, MNIST]
PAGES: list[Lesson[Any]] = [*LESSONS, OWN_DATA]
