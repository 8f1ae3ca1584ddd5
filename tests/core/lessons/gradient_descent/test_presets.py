import math

import numpy as np
import pytest
from pytest import approx

from core.lessons.gradient_descent.lesson import LESSON
from core.lessons.gradient_descent.settings import DescentSettings
from core.training.run import run

PRESETS = LESSON.presets


def slope_by_hand(x):
    return 4 * x * math.cos(x) - 2 * x * x * math.sin(x) - 5


@pytest.mark.parametrize(
    ("preset", "x"),
    [
        ("Find the valley", 3.78299),
        ("Wrong valley", -3.48316),
        ("Just right", 0.03023),
        ("Too small", 4.80356),
        ("Overshoots", 0.53687),
        ("Too large", 30.95868),
    ],
)
def test_preset_ends_at(preset, x):
    assert run(PRESETS[preset]).last("x") == approx(x, abs=1e-5)


def test_first_step():
    history = run(DescentSettings(steps=1))
    assert history.epochs["loss"][0] == approx(6.08060, abs=1e-5)
    assert history.updates["slope_x"][0] == approx(-5.47827, abs=1e-5)
    assert history.last("x") == approx(-0.72609, abs=1e-5)


def test_path_follows_the_derivative_worked_out_by_hand():
    path = [-1.0]
    for _ in range(100):
        path.append(path[-1] - 0.05 * slope_by_hand(path[-1]))
    assert run(DescentSettings()).epochs["x"] == approx(path, abs=1e-10)


def test_valleys_and_the_ridge_between_them():
    right, left = (
        run(DescentSettings(start=start, lr=0.01, steps=1000)) for start in (-1.5759, -1.5760)
    )
    assert (right.last("x"), right.last("loss")) == approx((3.78298, -41.84865), abs=1e-5)
    assert (left.last("x"), left.last("loss")) == approx((-3.48316, -5.44725), abs=1e-5)


def test_never_settles_alternates():
    assert sorted(run(PRESETS["Never settles"]).epochs["x"][-2:]) == approx(
        [3.447, 4.052], abs=1e-3
    )


@pytest.mark.parametrize(("lr", "settles"), [(0.052, True), (0.0527, True), (0.053, False)])
def test_valley_holds_only_below_the_limit(lr, settles):
    path = run(DescentSettings(lr=lr, steps=1000)).epochs["x"]
    assert (abs(path[-1] - path[-2]) < 0.01) == settles


def test_overflow_keeps_the_finite_steps():
    history = run(PRESETS["Off the mountain"])
    assert history.finished
    assert history.failure.update == history.epochs_done + 1 == 16
    assert np.isfinite(history.epochs["loss"]).all()


@pytest.mark.parametrize(("steps", "x"), [(100, 3.34891), (1000, 0.09085)])
def test_too_small_arrives_eventually(steps, x):
    assert run(PRESETS["Too small"].replace(steps=steps)).last("x") == approx(x, abs=1e-5)


def test_overshoots_changes_side_at_each_step():
    assert (np.diff(np.sign(run(PRESETS["Overshoots"]).epochs["x"])) != 0).all()
