import pytest

from benchmarks.verdicts import run_is_judged_rightly
from core.lessons.five_steps.settings import FiveStepsSettings
from core.lessons.gradient_descent.settings import DescentSettings
from core.lessons.iris.settings import IrisSettings
from core.lessons.linear_slope.settings import SlopeSettings
from core.lessons.mnist.settings import MnistSettings
from core.training.run import advance
from tests.core.feedback.asking import PRESETS, formula, history_of, lesson_of, verdict_of


def test_evidence_has_the_runs_own_numbers():
    evidence = verdict_of(PRESETS["Overshoots"]).evidence
    assert "overshoots" in evidence
    assert f"{100 * 0.64**10:.2g}%" in evidence
    assert "−41.849 at x = 3.78" in verdict_of(PRESETS["Wrong valley"]).evidence


def test_a_very_small_loss_has_significant_digits():
    assert f"{25 * 0.36**30:.3g}" in verdict_of(PRESETS["Just right"].replace(steps=30)).evidence


@pytest.mark.parametrize("steps", [1, 2, 10, 100])
def test_the_parabola_diverges_exactly_above_one(steps):
    for lr in [1e-5, 0.002, 0.3, 0.5, 0.7, 0.99, 0.999999, 1, 1.000001, 1.01, 2, 10]:
        for start in (5, -0.01):
            settings = DescentSettings(function="parabola", start=start, lr=lr, steps=steps)
            assert (verdict_of(settings).outcome == "Diverged") == (lr > 1), settings


def test_a_thousand_steps_just_above_the_limit_diverge():
    below, above = (PRESETS["Too large"].replace(lr=lr, steps=1000) for lr in (0.999999, 1.000001))
    assert verdict_of(below).outcome != verdict_of(above).outcome == "Diverged"


def test_balancing_on_a_saddle_is_not_convergence():
    assert verdict_of(PRESETS["Saddle"].replace(start_y=0)).outcome == "Stuck"
    assert verdict_of(PRESETS["Saddle"].replace(steps=200)).outcome == "Converged"


def test_equal_minima_are_not_local():
    for start in (-3, 3):
        assert verdict_of(PRESETS["Himmelblau"].replace(start=start)).outcome == "Converged"


@pytest.mark.parametrize(
    ("settings", "outcome"),
    [
        (DescentSettings(lr=0.052), "Converged"),
        (DescentSettings(lr=0.0533), "Oscillating"),
        (DescentSettings(lr=0.055, start=3.7), "Oscillating"),
        (DescentSettings(lr=0.1, steps=20), "Oscillating"),
        (DescentSettings(lr=0.1, steps=100), "Oscillating"),
        (PRESETS["Overshoots"].replace(lr=0.99), "Still improving"),
        (PRESETS["Overshoots"].replace(lr=1), "Oscillating"),
        (PRESETS["Narrow valley"].replace(lr=0.1), "Oscillating"),
        (formula("(x-20)^2", lr=1, steps=11), "Oscillating"),
        (formula("(x-20)^2", lr=0.98, steps=11), "Still improving"),
        (formula("x"), "Still improving"),
        (formula("x^(1/3)"), "Still improving"),
        (formula("-x^2", steps=5), "Diverged"),
        (formula("x^3-3x"), "Stuck"),
        (formula("abs(x)"), "Oscillating"),
        (formula("abs(x)+x", start=1), "Converged"),
        (formula("ln(x)", start=1), "Left the domain"),
        (formula("ln(x)", start=-1), "Left the domain"),
        (FiveStepsSettings(zero_grad=False, epochs=2), "Oscillating"),
    ],
)
def test_borderline_runs(settings, outcome):
    assert verdict_of(settings).outcome == outcome


@pytest.mark.parametrize(
    ("text", "minimum"),
    [("(x-20)^2", [20]), ("(x+3000)^2+1", [-3000]), ("(x-30)^2+2(y+20)^2", [30, -20])],
)
def test_a_minimum_beyond_the_drawn_range_is_found(text, minimum):
    assert verdict_of(formula(text)).outcome == "Converged"
    assert history_of(formula(text)).facts["best_position"] == pytest.approx(minimum, abs=1e-3)
    assert verdict_of(formula(text, lr=0.001)).outcome == "Too slow"


def test_a_pole_is_no_valley():
    assert "no valley floor" in verdict_of(formula("1/(x-0.00037)", steps=3)).evidence


def test_a_run_is_warned_of_a_valley_that_will_not_hold_its_rate():
    assert "must be under 0.05286" in verdict_of(DescentSettings(lr=0.06, steps=2)).evidence


@pytest.mark.parametrize("changes", [{"lr": 0.0001}, {"lr": 0.0002, "batch_size": 3}])
def test_a_zigzag_is_never_too_slow(changes):
    verdict = verdict_of(FiveStepsSettings(**changes))
    assert verdict.outcome != "Too slow"
    assert "rate is too large" in verdict.evidence
    assert "too large" not in verdict_of(FiveStepsSettings()).evidence


def test_a_rate_that_was_cut_by_hand_is_named():
    verdict = verdict_of(SlopeSettings(lr=0.01, scheduler="by_hand", changes="10:0", epochs=100))
    assert verdict.outcome == "Stuck"
    assert "cut to 0" in verdict.evidence


def test_a_network_is_shown_beside_its_baseline():
    settings = MnistSettings(train_size=300, epochs=1, validation=0.01)
    problem = settings.problem()
    share = (problem.validation[1] == problem.training[1].mode().values).double().mean().item()
    assert history_of(settings).facts["baseline_accuracy"] == share
    assert f"against {share:.2%}" in verdict_of(settings).evidence


@pytest.mark.parametrize(
    "settings", [DescentSettings(), SlopeSettings(), FiveStepsSettings(), IrisSettings()]
)
@pytest.mark.parametrize("update", [0, 2])
def test_a_run_that_was_stopped_is_not_judged(settings, update):
    history = advance(settings, until=update).history
    verdict = lesson_of(settings).advice.judge(settings, history)
    assert "stopped before its end" in verdict.evidence


@pytest.mark.parametrize(
    ("lesson", "runs"),
    [("gradient_descent", 25), ("linear_slope", 7), ("five_steps", 20), ("own_data", 3)],
)
def test_a_longer_run_bears_the_verdict_out(lesson, runs):
    wrong = [seed for seed in range(runs) if not run_is_judged_rightly(lesson, seed)]
    assert len(wrong) <= runs // 7
