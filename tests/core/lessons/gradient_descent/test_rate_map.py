import random

import numpy as np
import pytest

from core.feedback.verdict import Outcome
from core.lessons.gradient_descent.rate_map import rate_map
from core.lessons.gradient_descent.settings import DescentSettings
from core.steps import finish
from tests.core.feedback.asking import PRESETS, formula, verdict_of


@pytest.mark.parametrize(
    "base",
    [
        DescentSettings(),
        DescentSettings(steps=150, function="custom"),
        PRESETS["Just right"],
        formula("x ln(x)", steps=30),
        formula("(x-20)^2", steps=10),
        formula("x^(2/3)", steps=10),
        formula("x+1/x", steps=2),
    ],
)
def test_the_map_agrees_with_the_run_at_each_point(base):
    picture, draw = finish(rate_map(base.landscape, base.steps)), random.Random(0)
    assert min(picture.outcomes.shape) >= 200
    for index in np.unique(picture.outcomes):
        points = np.argwhere(picture.outcomes == index).tolist()
        for row, column in draw.choices(points, k=5):
            settings = base.replace(lr=picture.rates[row], start=picture.starts[column])
            assert verdict_of(settings).outcome == list(Outcome)[index], settings


def test_the_maps_limits_are_two_over_the_curvature():
    mountain = finish(rate_map(DescentSettings().landscape, 1))
    parabola = finish(rate_map(PRESETS["Just right"].landscape, 1))
    assert mountain.limits[-1].rate == pytest.approx(0.05286, abs=1e-5)
    assert [limit.rate for limit in parabola.limits] == [1]


def test_the_map_reports_its_progress_and_can_be_set_aside():
    shares = list(rate_map(PRESETS["Just right"].landscape, 10))
    assert len(shares) > 4
    assert shares == sorted(shares)
    assert shares[-1] == 1
