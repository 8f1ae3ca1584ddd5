import pytest

from core.lessons.iris.settings import IrisSettings
from tests.helpers import trained


def test_a_diverging_run_says_where_and_why(open_tab):
    sentence = open_tab("gradient_descent", lr=0.2).sentence
    for part in ("step 16", "too large", "Step 7 left the range −5 to 5"):
        assert part in sentence


def test_a_valley_beyond_the_range_is_no_mishap(open_tab):
    far = open_tab("gradient_descent", function="custom", formula="(x-20)^2").sentence
    assert "Its valley lies beyond the range −5 to 5" in far
    assert "left the range" not in far


def test_an_idle_scheduler_is_pointed_out(open_tab):
    assert "never got to" in open_tab("linear_slope", scheduler="drop", drop_at=900).sentence
    assert "never got to" not in open_tab("linear_slope", scheduler="drop").sentence


@pytest.mark.parametrize("steps", [12, 30, 300])
def test_small_losses_have_significant_digits(open_tab, steps):
    link = {"function": "parabola", "start": 5, "lr": 0.2, "steps": steps, "keep": "lr:0.1"}
    tab = open_tab("gradient_descent", **link)
    for shown in (tab.results, tab.table[0]):
        assert float(shown["Final f(x)"]) == pytest.approx(25 * 0.36**steps, rel=1e-3, abs=0)


def test_a_remedy_cures_and_keeps_the_old_curve(open_tab):
    tab = open_tab("gradient_descent", lr=0.2).finish()
    assert "guess" not in tab.remedy
    assert [row["Verdict"] for row in tab.press(tab.remedy).table] == ["Converged", "Diverged"]


def test_a_costly_runs_remedy_is_called_a_guess_trains_at_once_and_gets_its_outcome(open_tab):
    open_tab("iris").with_runs_computed()
    tab = open_tab("iris", epochs=3750).train()
    assert tab.remedy == "Try 15,000 epochs (a guess)"
    tab.press(tab.remedy).finish()
    assert [row["Run"] for row in tab.table] == ["15,000 epochs (current)", "3,750 epochs"]
    losses = trained(IrisSettings()).history.epochs["loss"]
    assert f"The guess helped: the training loss went from {losses[3750]:.3f}" in tab.sentence


def test_a_failed_run_gives_its_cause_and_can_be_tried_again(open_tab):
    tab = open_tab("linear_slope", epochs=33, seed=987)
    tab.state.playback.jobs[0].failure = "The worker ran out of memory."
    assert "The worker ran out of memory." in tab.look().sentence
    assert tab.press("Try again").finish().results["Slope"] != "–"
    assert "memory" not in tab.sentence


def test_a_race_is_ranked_only_once_it_is_revealed(open_tab):
    tab = open_tab("linear_slope", projector="true", keep=["lr:0.01", "lr:0.001", "lr:0.5"])

    def titles():
        return [note["text"] for note in tab.chart["panels"][-1]["layout"]["annotations"]]

    assert titles() == ["rate 0.1", "rate 0.01", "rate 0.001", "rate 0.5"]
    tab.press("Reveal the result")
    assert titles()[0] == "1. rate 0.01"
