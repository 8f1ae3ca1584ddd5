"""Each example table makes its point with the settings that it opens with."""

from functools import cache

import pytest

from core.feedback.verdict import Outcome
from core.lessons.own_data.examples import EXAMPLES
from core.lessons.own_data.lesson import LESSON
from core.steps import finish
from core.tables.load import Reading, load
from core.training.run import run
from tests.helpers import seeds


@cache
def opened(name):
    example = EXAMPLES[name]
    table = finish(load(example.content(), Reading())).selection.dataset
    return LESSON.starting_settings(LESSON.presets[example.preset].replace(table=table))[0]


@pytest.mark.parametrize("seed", seeds(10))
def test_the_wide_network_memorises_the_noisy_sine(seed):
    settings = opened("sine").replace(seed=seed)
    history = run(settings)
    validation = history.epochs["validation_loss"]
    assert LESSON.advice.judge(settings, history).outcome is Outcome.OVERFITTING
    assert history.last("loss") < 0.35**2 / 4  # far nearer to the rows than the true sine is
    assert validation[-1] > 2 * validation.min()


def test_a_line_is_enough_for_the_scores():
    settings = opened("line")
    assert settings.data.best_line[0] == pytest.approx(5, abs=0.6)
    assert LESSON.advice.judge(settings, run(settings)).outcome is Outcome.CONVERGED


def test_only_a_hidden_layer_parts_the_rings():
    settings = opened("rings").replace(epochs=150)
    assert run(settings).last("validation_accuracy") > 0.95
    assert run(settings.replace(layers=0)).last("validation_accuracy") < 0.7
