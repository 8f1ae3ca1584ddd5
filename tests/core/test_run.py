import random

import numpy as np
import pytest
import torch

from core.training.history import History
from core.lessons import PAGES
from core.lessons.gradient_descent.settings import DescentSettings
from core.lessons.five_steps.settings import FiveStepsSettings
from core.lessons.mnist.settings import MnistSettings
from core.lessons.own_data.settings import OWN_DATA
from core.lessons.linear_slope.settings import SlopeSettings
from core.training.run import advance, run
from core.training.schedulers import SCHEDULERS
from tests.helpers import random_values
from tests.tables import HOUSES, MIXED, dataset_of

SMALL = MnistSettings(train_size=70, epochs=3, hidden=8, dropout=0.2, validation=0.01)


def assert_same(one, other):
    for table in ("updates", "epochs"):
        for name, column in getattr(one, table).items():
            np.testing.assert_array_equal(column, getattr(other, table)[name])
    assert one.failure == other.failure
    np.testing.assert_equal(dict(one.facts), dict(other.facts))


def set_aside_after_every_update(settings):
    history, checkpoint, stretches = History(), b"", 0
    while not history.finished:
        stretch = advance(settings, checkpoint, seconds=-1)
        history, checkpoint = history.then(stretch.history), stretch.checkpoint
        stretches += 1
    if history.failure:
        assert stretches - history.updates.rows in (0, 1)  # the update that failed has no record
    else:
        assert stretches == settings.total_updates
    return history


@pytest.mark.parametrize("scheduler", SCHEDULERS)
@pytest.mark.parametrize(
    "base", [SMALL, SlopeSettings(epochs=12, optimizer="momentum", watch="sampled")]
)
def test_a_run_set_aside_keeps_its_schedule(base, scheduler):
    settings = base.replace(scheduler=scheduler)
    assert_same(run(settings), set_aside_after_every_update(settings))


@pytest.mark.parametrize(
    "settings",
    [
        FiveStepsSettings(zero_grad=False, epochs=3),
        DescentSettings(lr=0.2),
        DescentSettings(function="custom", formula="sqrt(x)", start=2, lr=0.5),
    ],
    ids=["piled-up gradients", "overflow", "leaving the domain"],
)
def test_a_run_set_aside_goes_wrong_in_the_same_way(settings):
    assert_same(run(settings), set_aside_after_every_update(settings))


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("lesson", PAGES, ids=lambda lesson: lesson.name)
def test_any_run_set_aside_has_the_same_numbers(lesson, seed):
    short = {"epochs": 4, "steps": 30, "more_epochs": 2, "train_size": 20, "hidden": 8}
    values = random_values(lesson, random.Random(seed), short | {"validation": 0.01})
    default = lesson.default
    if lesson is OWN_DATA:
        default = default.replace(table=dataset_of([HOUSES, MIXED][seed % 2]))
    settings = default.adjusted(values)[0]
    assert_same(run(settings), set_aside_after_every_update(settings))


def test_continuing_equals_training_longer_from_the_start():
    first, longer = advance(SMALL.replace(scheduler="step")), SMALL.replace(scheduler="step", more_epochs=2)
    assert_same(run(longer), first.history.then(advance(longer, first.checkpoint).history))


def test_a_run_ignores_the_global_generator_and_follows_its_seed():
    first = run(SMALL)
    torch.manual_seed(99)
    assert_same(first, run(SMALL))
    assert run(SMALL.replace(seed=1)).last("loss") != first.last("loss")
