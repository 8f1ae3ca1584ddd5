"""These need no browser. They are here because they are slow."""

import pytest

from core.lessons.boundary.lesson import LESSON, MEMORISER, SPIRAL
from tests.core.lessons.boundary.claims import SLOW, check_over_ten_seeds
from tests.helpers import trained


@pytest.mark.parametrize("preset", SLOW)
def test_a_slow_preset_makes_its_point_over_ten_seeds(preset):
    check_over_ten_seeds(preset, SLOW[preset])


@pytest.mark.parametrize("seed", range(10))
def test_plain_sgd_does_not_learn_the_spiral_in_that_time(seed):
    history = trained(SPIRAL.replace(optimizer="sgd", seed=seed)).history
    assert history.last("validation_accuracy") < 0.7


def test_a_penalty_is_the_first_cure_for_memorised_noise():
    history = trained(MEMORISER).history
    verdict = LESSON.advice.judge(MEMORISER, history)
    cured = MEMORISER.replace(**next(LESSON.advice.suggestions(MEMORISER, history, verdict)))
    assert cured.penalty == "l2"
    assert trained(cured).history.last("validation_loss") < history.last("validation_loss") / 2
