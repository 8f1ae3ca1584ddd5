import pytest
from pytest import approx

from core.lessons.linear_slope.lesson import LESSON
from core.lessons.linear_slope.settings import SlopeSettings
from core.training.run import run

PRESETS = LESSON.presets


@pytest.mark.parametrize(
    ("preset", "slope"),
    [
        ("High rate", 2.5740),
        ("Low rate", 1.2140),
        ("Low rate, longer", 1.9970),
        ("Scheduled", 2.0020),
        ("Halve when stuck", 2.0000),
    ],
)
def test_preset_ends_at(preset, slope):
    assert run(PRESETS[preset]).last("m") == approx(slope, abs=5e-5)


def test_start_and_first_losses():
    history = run(SlopeSettings(epochs=3))
    assert history.epochs["m"][0] == approx(-2.02599, abs=1e-5)
    assert history.updates["loss"] == approx([36.23393, 25.00794, 11.62996], abs=1e-5)


@pytest.mark.parametrize(
    ("settings", "misses"),
    [
        (PRESETS["Halve when stuck"], 1),
        (PRESETS["Halve when stuck"].replace(watch="sampled"), 10),
        (PRESETS["Scheduled"], 7),
        (PRESETS["Low rate, longer"], 0),
    ],
)
@pytest.mark.long
def test_misses_over_twenty_seeds(settings, misses):
    slopes = [run(settings.replace(seed=seed)).last("m") for seed in range(20)]
    assert sum(abs(slope - 2) > 0.01 for slope in slopes) == misses


def test_squared_error_finds_the_slope():
    assert run(SlopeSettings(loss="mse", lr=0.005)).last("m") == approx(2, abs=1e-4)
