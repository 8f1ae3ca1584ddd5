"""The presets' verdicts and remedies. The long Iris and MNIST runs are all in this file."""

import pytest

from benchmarks.verdicts import got_better
from core.feedback.overfitting import overfitting_from
from core.lessons.mnist.settings import MnistSettings
from tests.core.feedback.asking import PRESETS, history_of, lesson_of, remedy_of, verdict_of

LISTED = {
    "Converged": [
        "Find the valley",
        "Just right",
        "Low rate, longer",
        "Scheduled",
        "Long enough",
        "Wider network",
    ],
    "Local minimum": ["Wrong valley"],
    "Oscillating": ["Never settles", "High rate"],
    "Diverged": ["Off the mountain", "Too large"],
    "Too slow": ["Too small", "Low rate"],
    "Still improving": ["Overshoots", "Stopped too early"],
    "Stuck": ["Unlucky start"],
    "Overfitting": ["Overfitting"],
}
FAILING = [name for outcome, names in LISTED.items() if outcome != "Converged" for name in names]


@pytest.mark.parametrize(
    ("preset", "outcome"), [(name, outcome) for outcome, names in LISTED.items() for name in names]
)
@pytest.mark.long
def test_presets(preset, outcome):
    assert verdict_of(PRESETS[preset]).outcome == outcome


@pytest.mark.parametrize("preset", FAILING)
@pytest.mark.long
def test_the_remedy_improves_each_failing_preset(preset):
    settings = PRESETS[preset]
    history, cured = history_of(settings), remedy_of(settings).settings
    assert got_better(lesson_of(settings).advice, (settings, history), (cured, history_of(cured)))


@pytest.mark.long
def test_the_unlucky_start_is_offered_the_wider_network_as_a_guess():
    remedy = remedy_of(PRESETS["Unlucky start"])
    assert (remedy.settings, remedy.is_guess) == (PRESETS["Wider network"], True)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.long
def test_the_default_mnist_run_never_overfits(seed):
    assert verdict_of(MnistSettings(seed=seed)).outcome == "Converged"
    assert overfitting_from(history_of(MnistSettings(seed=seed))) is None


@pytest.mark.long
def test_two_epochs_of_mnist_are_not_enough():
    assert verdict_of(MnistSettings(epochs=2)).outcome == "Still improving"


@pytest.mark.long
def test_stopping_at_the_marked_epoch_ends_the_advice():
    settings = PRESETS["Overfitting"]
    best = history_of(settings).epochs["validation_loss"].argmin()
    assert overfitting_from(history_of(settings)) == best
    assert remedy_of(settings).settings == settings.replace(epochs=best)
    assert remedy_of(settings.replace(epochs=best)).settings is None


@pytest.mark.parametrize("preset", ["Long enough", "Wider network"])
@pytest.mark.long
def test_a_converged_loss_that_still_falls_is_said_to(preset):
    verdict, losses = verdict_of(PRESETS[preset]), history_of(PRESETS[preset]).epochs["loss"]
    share = (losses[11_250] - losses[-1]) / (losses[0] - losses[-1])
    assert "still creeps down" in verdict.summary
    assert f"only {100 * share:.2g}% of that fall came in the last 3,750 epochs" in verdict.evidence
