import numpy as np
import pytest
import torch

from core.lessons.iris.settings import IrisSettings
from core.lessons.mnist.settings import MnistSettings
from core.lessons.own_data.settings import OwnDataSettings
from core.steps import finish
from core.training.range_test import range_test
from core.training.run import run
from tests.tables import MIXED, dataset_of

DIGITS = MnistSettings(train_size=3200, epochs=2, hidden=32, validation=0.01)
FLOWERS = IrisSettings(activation="relu", loss="cross_entropy", bias=True, hidden=8, epochs=300)
RUNS = {
    "mnist, adam": DIGITS,
    "mnist, sgd": DIGITS.replace(optimizer="sgd"),
    "iris, sgd": FLOWERS,
    "iris, adam": FLOWERS.replace(optimizer="adam"),
    "iris, sigmoids": IrisSettings(epochs=1000),
    "table": OwnDataSettings(table=dataset_of(MIXED), epochs=100),
    "table, unscaled": OwnDataSettings(table=dataset_of(MIXED), epochs=100, scale=False),
}


@pytest.mark.parametrize("name", RUNS)
def test_both_ends_of_the_suggested_range_really_train(name):
    for rate in finish(range_test(RUNS[name])).suggested:
        losses = run(RUNS[name].adjusted({"lr": rate})[0]).epochs["loss"]
        assert losses[-1] < 0.7 * losses[0], rate


def test_its_losses_are_those_of_a_plain_loop_with_a_rising_rate():
    test, problem = finish(range_test(FLOWERS)), FLOWERS.problem()
    optimizer, (inputs, species) = torch.optim.SGD(problem.model.parameters()), problem.training
    for rate, recorded in zip(test.rates, test.losses, strict=True):
        optimizer.param_groups[0]["lr"] = rate
        optimizer.zero_grad()
        loss = problem.loss_fn(problem.model(inputs), species)
        loss.backward()
        optimizer.step()
        assert recorded == loss.item()
    assert (np.diff(test.rates) > 0).all()


def test_other_work_between_its_steps_does_not_change_it():
    settings = DIGITS.replace(hidden=4, dropout=0.3)

    def disturbed():
        steps = range_test(settings)
        for _ in range(20):
            next(steps)
            torch.rand(3)
        return finish(steps)

    np.testing.assert_array_equal(disturbed().losses, finish(range_test(settings)).losses)
