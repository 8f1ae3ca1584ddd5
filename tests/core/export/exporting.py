"""Runs to export, and the means to run what was exported."""

from functools import cache
from pathlib import Path

from core.lessons.boundary.settings import BoundarySettings
from core.lessons.catalog import LESSONS
from core.lessons.five_steps.settings import FiveStepsSettings
from core.lessons.gradient_descent.settings import DescentSettings
from core.lessons.iris.settings import IrisSettings
from core.lessons.linear_slope.settings import SlopeSettings
from core.lessons.mnist.settings import MnistSettings
from core.lessons.own_data.settings import OwnDataSettings
from core.steps import finish
from core.training.run import advance
from tests.tables import MIXED, dataset_of

trained = cache(advance)


def own(content, **settings):
    return OwnDataSettings(table=dataset_of(content), epochs=12, **settings)


SMALL_MNIST = MnistSettings(train_size=200, epochs=4, hidden=16, validation=0.01)
EVERY_PAGE = [
    DescentSettings(steps=20),
    SlopeSettings(epochs=30),
    FiveStepsSettings(epochs=9, batch_size=3, order="shuffled"),
    BoundarySettings(epochs=6, points=60, batch_size=8),
    IrisSettings(epochs=20),
    SMALL_MNIST,
    own(MIXED),
]


def lesson_of(settings):
    return next(lesson for lesson in LESSONS.values() if type(lesson.default) is type(settings))


def program_of(settings):
    return lesson_of(settings).program


def name_of(settings):
    return f"{lesson_of(settings).name}-{settings.optimizer}-{settings.scheduler}"


def lay_out_files(settings, folder=Path()):
    """Only a visitor's own file differs from run to run."""
    for name, make in program_of(settings).data_files.items():
        if settings.private or not (folder / name).exists():
            (folder / name).write_bytes(finish(make(settings)))


def execute(settings, code):
    lay_out_files(settings)
    names = {}
    exec(code, names)
    return names
