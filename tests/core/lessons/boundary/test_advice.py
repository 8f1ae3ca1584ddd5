import pytest

from core.feedback.remedies import find_remedy
from core.lessons.boundary.lesson import LESSON
from core.lessons.boundary.settings import BoundarySettings
from core.steps import finish
from tests.core.lessons.boundary.claims import (
    QUICK,
    SLOW,
    causes_named,
    check_over_ten_seeds,
    judged,
)
from tests.helpers import trained


def test_every_preset_has_a_claim():
    assert {*QUICK, *SLOW} == set(LESSON.presets)


@pytest.mark.parametrize("preset", QUICK)
def test_a_quick_preset_makes_its_point_over_ten_seeds(preset):
    check_over_ten_seeds(preset, QUICK[preset])


@pytest.mark.parametrize(
    "changes",
    [
        {"init_scale": 0, "dataset": "blobs", "activation": "sigmoid"},  # one line is enough
        {"init_scale": 0, "widths": "none"},  # there are no units to be equal
        {"activation": "relu", "lr": 0.1, "dataset": "blobs"},
        {"activation": "sigmoid", "optimizer": "sgd", "lr": 0.0001, "widths": "4"},
        {"penalty": "l1"},
    ],
)
def test_a_cause_is_not_named_from_the_settings_alone(changes):
    assert causes_named(BoundarySettings(**changes)) == []


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"init_scale": 0}, "started equal"),
        ({"penalty": "l2", "strength": 1}, "penalty"),
        ({"lr": 5}, "saturated units"),
    ],
)
def test_other_runs_get_their_cause_too(changes, cause):
    assert causes_named(BoundarySettings(**changes)) == [cause]


def test_layers_without_a_bend_are_a_line():
    verdict = judged(BoundarySettings(dataset="xor", activation="linear"))
    assert verdict.outcome == "Only guessing"
    assert "straight line" in verdict.evidence


@pytest.mark.parametrize("preset", [name for name in QUICK if name != "Draw a circle"])
def test_the_remedy_lets_a_failing_preset_learn(preset):
    settings, nothing = LESSON.presets[preset], frozenset()
    search = find_remedy(LESSON.advice, settings, trained(settings).history, nothing, nothing)
    assert trained(finish(search).settings).history.last("validation_accuracy") > 0.9
