import random

import pytest
import torch

from core.lessons.five_steps.settings import FiveStepsSettings
from core.lessons.gradient_descent.settings import DescentSettings
from core.lessons.linear_slope.settings import SlopeSettings
from core.lessons.mnist.settings import MnistSettings
from core.training.history import History
from core.training.run import advance, run
from core.training.schedulers import SCHEDULERS
from tests.helpers import assert_same, each_lesson, random_values, runnable, seeds
from tests.tables import HOUSES, MIXED

SMALL = MnistSettings(train_size=70, epochs=3, hidden=8, dropout=0.2, validation=0.01)


def set_aside_after_every_update(settings):
    history, checkpoint, turns = History(), None, 0
    while not history.finished:
        turn = advance(settings, checkpoint, seconds=-1)
        history, checkpoint = history.then(turn.history), turn.next
        turns += 1
    if history.failure:
        assert turns - history.updates.rows in (0, 1)  # the update that failed has no record
    else:
        assert turns == settings.total_updates
    return history


@pytest.mark.parametrize("scheduler", SCHEDULERS)
@pytest.mark.parametrize(
    "base", [SMALL, SlopeSettings(epochs=12, optimizer="momentum", watch="sampled")]
)
def test_a_run_set_aside_keeps_its_schedule(base, scheduler):
    settings = base.replace(scheduler=scheduler, changes="2:0.01,5:0.2")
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


@pytest.mark.parametrize("seed", seeds(20))
@each_lesson
def test_any_run_set_aside_has_the_same_numbers(lesson, seed):
    short = {"epochs": 4, "steps": 30, "more_epochs": 2, "train_size": 20, "hidden": 8}
    values = random_values(lesson, random.Random(seed), short | {"validation": 0.01, "points": 60})
    settings = runnable(lesson, [HOUSES, MIXED][seed % 2]).adjusted(values)[0]
    assert_same(run(settings), set_aside_after_every_update(settings))


def test_a_run_ignores_the_global_generator_and_follows_its_seed():
    first = run(SMALL)
    torch.manual_seed(99)
    assert_same(first, run(SMALL))
    assert run(SMALL.replace(seed=1)).last("loss") != first.last("loss")
