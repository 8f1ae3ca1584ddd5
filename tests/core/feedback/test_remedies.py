import pytest

from benchmarks.random_runs import SAMPLERS, random_settings
from benchmarks.verdicts import got_better
from core.feedback import remedies
from core.feedback.remedies import did_it_help
from core.lessons.gradient_descent.settings import DescentSettings
from core.lessons.linear_slope.settings import SlopeSettings
from core.lessons.mnist.settings import MnistSettings
from tests.core.feedback.asking import (
    PRESETS,
    formula,
    history_of,
    lesson_of,
    remedy_of,
    verdict_of,
)


def helps(settings, cured):
    runs = [(one, history_of(one)) for one in (settings, cured)]
    return got_better(lesson_of(settings).advice, *runs)


@pytest.fixture
def guessing(monkeypatch):
    monkeypatch.setattr(remedies, "CHEAP_SECONDS", 0)


@pytest.mark.parametrize(
    "settings",
    [
        SlopeSettings(lr=0.3, epochs=20),
        DescentSettings(lr=0.15, steps=10),
        formula("x^3-3x"),
        formula("x^3-3x", start=-2),
        formula("abs(x)"),
        SlopeSettings(lr=0.01, scheduler="by_hand", changes="10:0", epochs=100),
        SlopeSettings(lr=0.01, scheduler="by_hand", changes="50:2", epochs=100),
    ],
)
def test_a_cheap_run_gets_a_remedy_that_was_tried(settings):
    remedy = remedy_of(settings)
    assert not remedy.is_guess
    assert helps(settings, remedy.settings)


def test_a_slow_run_is_not_offered_a_smaller_rate():
    settings = random_settings("boundary", 2019, any_scheduler=True)
    assert verdict_of(settings).outcome == "Too slow"
    cured = remedy_of(settings).settings
    assert cured is None or cured.lr >= settings.lr


def test_it_says_so_when_nothing_helped():
    remedy = remedy_of(formula("x+1/x"))
    assert remedy.settings is None
    assert "none helped" in remedy.remark


@pytest.mark.parametrize("lesson", SAMPLERS)
def test_a_remedy_improves_random_failing_runs(lesson):
    drawn = (random_settings(lesson, seed, any_scheduler=True) for seed in range(100))
    short = [settings for settings in drawn if settings.total_updates <= 100][:3]
    failing = [settings for settings in short if not verdict_of(settings).outcome.is_final]
    cured = {settings: remedy_of(settings).settings for settings in failing}
    assert any(cured.values())
    assert all(helps(settings, better) for settings, better in cured.items() if better)


def follow(settings):
    """Each remedy in turn, each as if from a fresh link."""
    path = [settings]
    while path[-1].total_updates < 500 and (better := remedy_of(path[-1]).settings):
        assert better not in path
        path.append(better)
    return path


@pytest.mark.parametrize("lesson", ["gradient_descent", "linear_slope", "own_data"])
def test_guesses_never_go_in_a_circle(lesson, guessing):
    paths = [follow(random_settings(lesson, seed, any_scheduler=True)) for seed in range(10)]
    assert max(map(len, paths)) > 2


def test_tried_remedies_never_go_in_a_circle():
    paths = [follow(random_settings("gradient_descent", seed, True)) for seed in range(10)]
    assert max(map(len, paths)) > 1


def test_runs_that_were_seen_and_settings_that_are_fixed_are_left_out():
    settings = PRESETS["Too small"]
    first = remedy_of(settings).settings
    assert remedy_of(settings, seen=[first]).settings not in (first, None)
    assert remedy_of(settings, fixed=["lr"]).settings.lr == settings.lr != first.lr


def test_a_start_outside_the_domain_is_moved_inside_and_a_hopeless_slope_gets_no_remedy():
    inside = remedy_of(formula("ln(x)")).settings
    assert inside.start > 0
    assert remedy_of(inside).settings is None


def test_a_spent_schedule_is_named_and_stretched_over_the_whole_run(guessing):
    spent = MnistSettings(train_size=2000, epochs=1, scheduler="cosine", more_epochs=1)
    assert verdict_of(spent).outcome == "Stuck"
    assert "had run its course" in verdict_of(spent).evidence
    remedy = remedy_of(spent)
    assert remedy.is_guess
    assert remedy.settings == spent.replace(epochs=2, more_epochs=0)
    assert helps(spent, remedy.settings)


def test_a_guess_is_told_whether_it_helped():
    slow, right, wild = (
        (PRESETS[name], history_of(PRESETS[name]))
        for name in ("Too small", "Just right", "Too large")
    )
    advice = lesson_of(slow[0]).advice
    assert did_it_help(advice, slow, right) == (
        f"The guess helped: the loss went from {25 * 0.996**20:.3f} to {25 * 0.6**20:.3g}."
    )
    assert did_it_help(advice, right, slow).startswith("The guess did not help")
    assert did_it_help(advice, slow, wild).endswith("from Too slow to Diverged.")
