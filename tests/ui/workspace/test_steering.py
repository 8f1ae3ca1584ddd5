import numpy as np
import pytest

from core.lessons.linear_slope.settings import SlopeSettings
from core.training.run import run
from tests.helpers import assert_same, each_lesson_with_train, each_quick_lesson
from tests.visiting import short_link
from ui.charts.parts import GHOST
from ui.workspace.links import from_query

pytestmark = pytest.mark.usefixtures("without_remedies")


def assert_is_its_link_from_scratch(tab):
    experiment, notices = from_query(tab.lesson, tab.query)
    settings = experiment.settings
    if settings.private:
        settings = settings.replace(table=tab.state.settings.table)
    assert not notices
    assert_same(tab.history, run(settings))


def ghosts(tab):
    traces = (trace for panel in tab.chart["panels"] for trace in panel.get("data", []))
    return [trace for trace in traces if trace.get("name") == GHOST]


@pytest.mark.parametrize("scheduler", ["constant", "cosine", "halve"])
@each_quick_lesson
def test_a_branch_keeps_its_past_and_equals_its_link(open_tab, lesson, scheduler):
    tab = open_tab(lesson.name, **short_link(lesson)).type(
        scheduler=scheduler, optimizer="momentum"
    )
    before, rate = tab.history.updates, lesson.default.lr / 4
    frame = tab.slide(3, lr=rate)
    after = tab.release(3, lr=rate).history.updates
    assert tab.query["scheduler"] == ["by_hand"]
    assert after["lr"].tolist() == [*before["lr"][:3], *[rate] * (after.rows - 3)]
    assert after["loss"][:4].tolist() == before["loss"][:4].tolist()
    assert frame["results"] == tab.stage["results"]
    assert_is_its_link_from_scratch(tab)


@pytest.mark.parametrize("scheduler", ["constant", "plateau"])
@each_lesson_with_train
def test_a_steered_network_goes_on_from_the_moment_and_equals_its_link(open_tab, lesson, scheduler):
    tab = open_tab(lesson.name, **short_link(lesson)).with_table()
    tab.type(scheduler=scheduler, optimizer="adam", epochs=12).press("Train")
    for update, rate in [(5, 0.02), (9, 0.003)]:
        tab.pause_at(update).release(update, lr=rate)
        assert tab.history.updates.rows == update
        assert "Resume" in tab.buttons
        assert tab.stage["values"]["lr"] == rate
    rates = tab.finish().history.updates["lr"]
    assert rates[5:10].tolist() == [0.02] * 4 + [0.003]
    assert_is_its_link_from_scratch(tab)


def test_steering_late_in_a_long_run_starts_from_a_checkpoint_of_another_scheduler(open_tab):
    link = {"train_size": 3200, "epochs": 30, "hidden": 8, "validation": 0.01, "dropout": 0.1}
    tab = open_tab("mnist", **link, scheduler="step").press("Train").pause_at(2550)
    assert tab.state.playback.jobs[0].checkpoint_before(2550)
    assert_is_its_link_from_scratch(tab.release(2550, lr=0.004).finish())


@each_quick_lesson
def test_the_old_path_stays_as_a_ghost(open_tab, lesson):
    tab = open_tab(lesson.name, **short_link(lesson))
    assert not ghosts(tab)
    old = [trace["y"] for panel in tab.chart["panels"] for trace in panel.get("data", [])]
    tab.release(3, lr=lesson.default.lr / 4)
    assert any(len(ghost["y"]) > 3 and ghost["y"] in old for ghost in ghosts(tab))


def test_the_slider_goes_on_acting_at_the_branch_until_steering_is_stopped(open_tab):
    tab = open_tab("linear_slope", epochs=150).release(50, lr=0.01).release(lr=0.001)
    assert (tab.query["lr"], tab.query["changes"]) == (["0.1"], ["50:0.001"])
    assert tab.results["Slope"] == "2.0020"  # the Scheduled preset's
    assert tab.look(stopsSteering=True).release(lr=0.2).query["lr"] == ["0.2"]


def test_a_replaced_scheduler_is_named_beforehand_and_its_run_is_kept(open_tab):
    tab = open_tab("linear_slope", scheduler="cosine", epochs=300)
    assert "replaces “Cosine”" in tab.stage["steering"]["hint"]
    cosine = run(SlopeSettings(scheduler="cosine", epochs=300))
    tab.release(200, lr=0.002)
    assert tab.table[1]["Slope"] == f"{cosine.last('m'):.4f}"
    assert "past differs a little" in tab.state.notices[0]
    np.testing.assert_allclose(
        tab.history.updates["lr"][:200], cosine.updates["lr"][:200], atol=3e-3
    )
    assert_is_its_link_from_scratch(tab)


@pytest.mark.parametrize("rate", [0.05, 0.2], ids=["whole", "overflowed"])
def test_the_end_of_the_drawn_run_is_no_place_to_branch(open_tab, rate):
    tab = open_tab("gradient_descent", lr=rate)
    assert tab.stage["steering"]["last"] == tab.chart["player"]["updates"][-2]


def test_a_hidden_scheduler_cannot_be_replaced_by_steering(open_tab):
    tab = open_tab("linear_slope", hide="scheduler").release(50, lr=0.001)
    assert (tab.query["scheduler"], tab.results["Slope"]) == (["constant"], "1.2140")


def test_steering_says_so_when_it_puts_back_what_was_set_for_the_next_run(open_tab):
    tab = open_tab("iris", epochs=200).press("Train").pause_at(50).type(hidden=6)
    tab.release(50, lr=0.5).finish()
    assert tab.history.updates["lr"][50] == 0.5
    assert "back to hidden width 2" in tab.state.notices[0]
    assert_is_its_link_from_scratch(tab)
