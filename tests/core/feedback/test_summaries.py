"""The plain sentence under a verdict is true of the run, off the presets too."""

import pytest

from core.lessons.boundary.settings import BoundarySettings
from core.lessons.five_steps.settings import FiveStepsSettings
from core.lessons.gradient_descent.settings import DescentSettings
from core.lessons.iris.settings import IrisSettings
from core.lessons.linear_slope.settings import SlopeSettings
from core.lessons.mnist.settings import MnistSettings
from tests.core.feedback.asking import PRESETS, formula, history_of, verdict_of

FEW_POINTS = BoundarySettings(points=60, noise=1, epochs=20)


@pytest.mark.parametrize(
    ("settings", "outcome", "words"),
    [
        (formula("x^(1/3)"), "Still improving", "no valley floor ahead"),
        (formula("x^3-3x", start=-1.55, lr=0.0002, steps=20), "Diverged", "slides away"),
        (formula("x^3-3x", start=2), "Local minimum", "lower ground elsewhere"),
        (formula("x^3-3x"), "Stuck", "there is lower ground"),
        (PRESETS["Low rate"], "Too slow", "still on its way"),
        (DescentSettings(optimizer="adagrad", lr=0.005, steps=10), "Too slow", "long way to go"),
        (
            DescentSettings(optimizer="momentum", lr=0.04, start=4.91, steps=20),
            "Still improving",
            "has not settled: momentum carries it",
        ),
        (
            DescentSettings(function="rosenbrock", lr=0.0027, start=-0.7, start_y=-0.98),
            "Converged",
            "the lowest point is at",
        ),
        (
            SlopeSettings(lr=0.11, scheduler="one_cycle", optimizer="adamw", epochs=20, seed=250),
            "Still improving",
            "when its rate ran down",
        ),
        (
            FiveStepsSettings(lr=1e-7, epochs=2, zero_grad=False),
            "Too slow",
            "a long way to go.",
        ),
        (
            IrisSettings(optimizer="adam", lr=18, epochs=100, hidden=6, seed=427),
            "Stuck",
            "far above the usual 0.01",
        ),
        (
            FEW_POINTS.replace(dataset="xor", widths="4,4,4", activation="sigmoid", lr=0.001),
            "Too slow",
            "a long way to go.",
        ),
    ],
)
def test_the_summary_fits_the_run(settings, outcome, words):
    verdict = verdict_of(settings)
    assert verdict.outcome == outcome
    assert words in verdict.summary


def test_a_summary_never_has_two_colons():
    assert verdict_of(PRESETS["Vanishing gradients"]).summary.count(":") == 1


def test_a_boundary_that_is_right_but_unsure_is_still_improving():
    settings = FEW_POINTS.replace(
        dataset="blobs", widths="8,8", activation="sigmoid", lr=0.018, seed=342
    )
    history = history_of(settings)
    assert (history.last("accuracy"), round(history.last("loss"), 1)) == (1, 0.5)
    assert verdict_of(settings).outcome == "Still improving"


def test_a_loss_that_leaps_about_has_not_stalled():
    settings = BoundarySettings(
        dataset="xor", widths="2", points=250, optimizer="rmsprop", lr=2.2, seed=173
    )
    assert verdict_of(settings).outcome == "Oscillating"


def test_the_top_of_a_bounce_is_not_divergence():
    settings = BoundarySettings(
        dataset="xor", widths="8,8", points=60, optimizer="sgd", lr=2.6, epochs=10, seed=240
    )
    assert verdict_of(settings).outcome == "Oscillating"


def test_a_network_that_is_just_finding_the_shape_has_not_done_what_it_can():
    settings = BoundarySettings(
        dataset="xor", widths="8,8", activation="sigmoid", noise=0.4, points=60, lr=0.028, seed=563
    )
    assert verdict_of(settings).outcome == "Still improving"


def test_a_loss_that_comes_off_a_plateau_is_not_stuck():
    assert verdict_of(IrisSettings(lr=3, epochs=100, seed=262)).outcome == "Still improving"


@pytest.mark.long
def test_a_high_loss_that_clearly_falls_has_not_converged():
    settings = IrisSettings(
        optimizer="nesterov", lr=0.00076, epochs=1000, hidden=6, seed=751, activation="tanh"
    ).replace(loss="cross_entropy")
    losses = history_of(settings).epochs["loss"]
    assert losses[-1] < 0.85 * losses[750]
    assert verdict_of(settings).outcome == "Still improving"


@pytest.mark.long
def test_a_run_that_was_steered_too_high_does_not_overfit():
    steered = MnistSettings(scheduler="by_hand", changes="3030:0.018", epochs=3, seed=5)
    losses = history_of(steered).epochs["loss"]
    assert losses[3] > losses[2]
    assert verdict_of(steered).outcome == "Oscillating"
