import numpy as np
import pytest
import torch

from core.history import History
from core.lessons.mnist import MnistSettings
from core.lessons.slope import SlopeSettings
from core.run import advance, run
from core.schedulers import SCHEDULERS

SMALL = MnistSettings(train_size=70, epochs=3, hidden=8, dropout=0.2, validation=0.01)


def assert_same(one, other):
    for table in ("updates", "epochs"):
        for name, column in getattr(one, table).items():
            np.testing.assert_array_equal(column, getattr(other, table)[name])


@pytest.mark.parametrize("scheduler", SCHEDULERS)
@pytest.mark.parametrize(
    "base", [SMALL, SlopeSettings(epochs=12, optimizer="momentum", watch="sampled")]
)
def test_a_run_set_aside_after_every_update_has_the_same_numbers(base, scheduler):
    settings = base.but(scheduler=scheduler)
    history, checkpoint, stretches = History(), b"", 0
    while not history.finished:
        stretch = advance(settings, checkpoint, seconds=-1)
        history, checkpoint, stretches = (
            history.then(stretch.history),
            stretch.checkpoint,
            stretches + 1,
        )
    assert stretches == settings.total_updates
    assert_same(run(settings), history)


def test_continuing_equals_training_longer_from_the_start():
    first, longer = advance(SMALL.but(scheduler="step")), SMALL.but(scheduler="step", more_epochs=2)
    assert_same(run(longer), first.history.then(advance(longer, first.checkpoint).history))


def test_a_run_ignores_the_global_generator_and_follows_its_seed():
    first = run(SMALL)
    torch.manual_seed(99)
    assert_same(first, run(SMALL))
    assert run(SMALL.but(seed=1)).last("loss") != first.last("loss")
