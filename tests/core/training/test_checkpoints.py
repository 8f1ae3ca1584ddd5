import itertools

import pytest

from core.lessons.iris.settings import IrisSettings
from core.lessons.mnist.settings import MnistSettings
from core.training import checkpoints, cost
from core.training.run import advance, run
from jobs.training import Training
from tests.helpers import assert_same

SMALL = MnistSettings(train_size=70, epochs=4, hidden=8, dropout=0.2, validation=0.01)


def in_turns(job, seconds):
    """Train a job as the pool would, with turns of these lengths."""
    lengths = itertools.cycle(seconds)
    while not job.finished:
        length = next(lengths)
        function, (settings, start, _, *rest) = job.order(None, length)
        job.absorb(function(settings, start, length, *rest))
    return job


def job_for(settings):
    job = Training(settings)
    job.keeps_checkpoints = True
    return job


@pytest.fixture
def every_epoch(monkeypatch):
    monkeypatch.setattr(checkpoints, "epochs_between_kept", lambda settings: 1)


def test_which_are_kept_follows_from_the_epoch_and_not_from_the_clock(every_epoch):
    def kept(seconds):
        job = in_turns(job_for(IrisSettings(epochs=70)), seconds)
        found = filter(None, map(job.checkpoint_before, range(71)))
        return sorted({checkpoint.epochs_done for checkpoint in found})

    assert kept([-1]) == kept([60]) == kept([0.004, -1]) == [*range(8, 65, 8), 69, 70]


def test_a_worker_that_is_new_to_a_run_gives_it_the_same_numbers():
    job = job_for(SMALL)
    while not job.finished:
        cost._measure.cache_clear()
        function, (settings, start, _, *rest) = job.order(None, -1)
        job.absorb(function(settings, start, -1, *rest))
    assert_same(job.history, run(SMALL))


def test_loading_one_does_not_overwrite_the_rate():
    start = advance(SMALL.replace(scheduler="cosine"), seconds=-1).next
    assert set(advance(SMALL.replace(lr=0.5), start).history.updates["lr"]) == {0.5}
    halving = SMALL.replace(lr=0.4, scheduler="exponential", decay=0.5)
    expected = [0.4] * 2 + [0.2] * 3 + [0.1] * 3 + [0.05] * 3
    assert advance(halving, start).history.updates["lr"].tolist() == expected


@pytest.mark.parametrize("scheduler", ["step", "cosine", "one_cycle", "plateau", "by_hand"])
def test_continuing_equals_training_longer_from_the_start(every_epoch, scheduler):
    settings = SMALL.replace(scheduler=scheduler, changes="4:0.01,14:0.1")
    first, longer = in_turns(job_for(settings), [60]), job_for(settings.replace(more_epochs=2))
    assert longer.branch_from(first) == 12
    assert longer.checkpoint_before(12).epochs_done == 4
    assert_same(in_turns(longer, [60]).history, run(longer.settings))


@pytest.mark.parametrize("other", [{"seed": 1}, {"lr": 0.01}, {"epochs": 5, "scheduler": "cosine"}])
def test_a_run_with_another_past_takes_nothing_over(every_epoch, other):
    assert job_for(SMALL.replace(**other)).branch_from(in_turns(job_for(SMALL), [60])) == 0
