import pytest
import torch
from torch.utils.flop_counter import FlopCounterMode

from core.lessons.mnist.settings import MnistSettings
from core.training.cost import MULTIPLICATIONS_PER_WEIGHT_UPDATED, cost_of
from core.training.run import advance
from tests.helpers import each_lesson, each_lesson_with_train, runnable, shortened


@each_lesson
def test_the_weights_are_those_of_the_model_that_trains(lesson):
    settings = shortened(runnable(lesson))
    weights = settings.problem().model.parameters()
    assert cost_of(settings).weight_bytes == sum(weight.nbytes for weight in weights)


@pytest.mark.parametrize("shape", [{}, {"layers": 3, "hidden": 17}, {"model": "conv"}])
@each_lesson_with_train
def test_the_multiplications_are_those_that_pytorch_counts(lesson, shape):
    settings = shortened(runnable(lesson)).adjusted(shape)[0]
    problem = settings.problem()
    with FlopCounterMode(display=False) as counter, torch.no_grad():
        for inputs, _ in problem.batches(0):
            problem.model(inputs)
    forward = counter.get_total_flops() / 2 * settings.total_epochs
    weights = sum(weight.numel() for weight in problem.model.parameters())
    updating = MULTIPLICATIONS_PER_WEIGHT_UPDATED * weights * settings.total_updates
    assert cost_of(settings).multiplications == 3 * forward + updating


def test_a_checkpoint_is_about_as_large_as_expected():
    settings = MnistSettings(train_size=64, validation=0.01)
    size = len(advance(settings, seconds=-1).next.state)
    assert cost_of(settings).checkpoint_bytes == pytest.approx(size, rel=0.05)
