import pytest

from core.feedback.comparisons import scheduler_race
from core.lessons.linear_slope.settings import SlopeSettings
from core.training.run import run

pytestmark = pytest.mark.usefixtures("without_remedies")


def test_keep_change_and_see_both_also_from_the_link(open_page, open_tab):
    page = open_page("linear_slope").from_menu("Compare", "Keep this run").type(lr=0.001)
    assert [list(row.values()) for row in page.table] == [
        ["rate 0.001 (current)", "1.2140", "3.537", "Too slow"],
        ["rate 0.1", "2.5740", "2.5831", "Oscillating"],
    ]
    assert open_tab("linear_slope", **page.query).table == page.table


def test_racers_start_alike_and_each_has_its_rate_drawn(open_page):
    page = open_page("linear_slope", epochs="50").from_menu("Compare", "Race the schedulers")
    traces = page.chart["panels"][1]["data"]
    losses = [trace for trace in traces if trace["name"] != "Learning rate"]
    assert len(losses) == len(traces) / 2 == len(page.table) == 9
    assert len({trace["y"][0] for trace in losses}) == 1
    layout, finals = page.chart["panels"][1]["layout"], [trace["y"][-1] for trace in losses]
    assert finals == sorted(finals)
    axes = [layout[trace["yaxis"].replace("y", "yaxis")] for trace in losses]
    assert len({str(axis["range"]) for axis in axes}) == 1
    assert len({trace["xaxis"] for trace in losses}) == 9


def test_a_run_steered_by_hand_races_with_its_changes():
    steered = SlopeSettings(scheduler="by_hand", changes="50:0.001")
    assert steered in scheduler_race(steered)


@pytest.mark.parametrize(
    ("label", "sentence"),
    [
        ("Race the optimizers, at the same rate", "all run at the same rate, 0.1"),
        ("Race the optimizers, each at a rate that suits it", "runs at a rate that suits it"),
    ],
)
def test_the_page_says_how_the_optimizers_race(open_page, label, sentence):
    page = open_page("iris", epochs="30").from_menu("Compare", label).finish()
    assert len(page.table) == 7
    assert sentence in page.sentence


def test_luck_gives_the_range_over_five_seeds(open_tab):
    slopes = [run(SlopeSettings(epochs=60, seed=seed)).last("m") for seed in range(5)]
    [row] = open_tab("linear_slope", epochs=60, seed=0, luck="true").table
    assert row["Slope over 5 seeds"] == f"{min(slopes):.4f} to {max(slopes):.4f}"


def test_ten_runs_at_most_are_kept(open_page):
    page = open_page("gradient_descent", keep=[f"steps:{steps}" for steps in range(1, 13)])
    assert len(page.table) == 11
    assert "Using the first 10" in page.text


@pytest.mark.parametrize(("button", "after"), [("Resume", "Resume"), ("Stop", "Continue")])
def test_a_run_stays_paused_or_stopped_when_kept_runs_go(open_page, button, after):
    page = open_page("iris", epochs="300", keep="lr:0.5").press("Train").pause_at(120)
    if button == "Stop":
        page.press("Stop", 120)
    page.from_menu("Compare", "Remove all")
    assert after in page.buttons
    assert page.stage["table"] is None
    assert page.history.epochs_done == 120
