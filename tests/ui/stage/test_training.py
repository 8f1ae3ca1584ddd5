import numpy as np
import pytest
import torch

from core.lessons.iris.settings import IrisSettings
from core.lessons.mnist.settings import MnistSettings
from tests.helpers import assert_same, each_lesson_with_train, held_out_scores, trained
from tests.visiting import short_link
from ui.workspace.trained import snapshot

pytestmark = pytest.mark.usefixtures("without_remedies")

SMALL = {"train_size": 640, "epochs": 2, "validation": 0.01}


@pytest.fixture(autouse=True)
def standing_still(monkeypatch):
    """However slow the machine is, a run does not play on between two steps of a test."""
    monkeypatch.setattr("ui.workspace.playback.SHORTEST_PLAY_SECONDS", 1e9)


def test_the_test_set_is_used_only_on_request_and_a_second_model_is_warned_about(open_tab):
    tab = open_tab("mnist", **SMALL).train()
    assert "Test accuracy" not in tab.results
    expected = held_out_scores(MnistSettings(**SMALL))["accuracy"]
    assert tab.press("Evaluate on test set").finish().results["Test accuracy"] == f"{expected:.2%}"
    assert "no longer" not in tab.sentence

    assert "Test accuracy" not in tab.type(lr=0.01).train().results
    assert "Test accuracy" in tab.press("Evaluate on test set").finish().results
    assert "no longer" in tab.sentence


def test_a_run_survives_a_control_and_the_page_says_whose_curves_they_are(open_tab):
    tab = open_tab("mnist", **SMALL).train()
    before = tab.results
    assert tab.release(lr=0.01).results == before
    assert "still those of rate 0.001" in tab.sentence


@pytest.mark.parametrize("scheduler", ["cosine", "step", "halve"])
@each_lesson_with_train
def test_a_continued_run_is_its_link_run_from_scratch(open_tab, lesson, scheduler):
    tab = open_tab(lesson.name, **short_link(lesson)).with_table().type(scheduler=scheduler).train()
    before = tab.history.epochs["loss"].tolist()
    tab.press("Continue")
    assert tab.history.epochs_done >= 6
    assert tab.finish().history.epochs["loss"][:7].tolist() == before
    assert tab.history.epochs_done == 12
    assert_same(tab.history, trained(tab.state.settings).history)
    assert open_tab(lesson.name, **tab.query).with_table().train().results == tab.results


def test_continue_leaves_changed_controls_alone_and_a_change_drops_the_added_epochs(open_tab):
    tab = open_tab("iris", epochs=100).train().press("Continue").finish()
    assert tab.query["more_epochs"] == ["100"]
    tab.type(lr=0.5).press("Continue").finish()
    assert tab.query["lr"] == ["0.5"]
    assert "more_epochs" not in tab.query
    assert "still those of rate 0.1, 100 + 200 epochs" in tab.sentence


def test_a_spent_schedule_is_pointed_out_before_continue_with_a_way_out(open_tab):
    tab = open_tab("mnist", **SMALL, scheduler="cosine").train()
    assert "Continue would change next to nothing" in tab.sentence
    before = tab.history.last("validation_loss")
    assert tab.press("Try 4 epochs").finish().history.last("validation_loss") < 0.8 * before
    assert "next to nothing" not in open_tab("mnist", **SMALL).train().sentence


def assert_weights(tab, settings):
    np.testing.assert_equal(snapshot(tab.state).weights, trained(settings).weights)


@pytest.mark.parametrize("is_cached", [False, True])
@pytest.mark.parametrize("epochs", [14, 1333])
def test_stop_gives_the_weights_and_numbers_on_screen(open_tab, epochs, is_cached):
    link = {"epochs": 1800, "lr": 0.3 if is_cached else 0.2}
    if is_cached:
        open_tab("iris", **link).train()
    tab = open_tab("iris", **link).press("Train").pause_at(epochs + 30)
    tab.press("Stop", update=epochs).finish()
    shorter = IrisSettings(epochs=epochs, lr=link["lr"])
    assert tab.results["Training loss"] == f"{trained(shorter).history.last('loss'):.4f}"
    assert f"those after {epochs:,} epochs" in tab.sentence
    assert_weights(tab, shorter)


def test_stop_within_a_later_epoch_keeps_the_weights_that_its_results_belong_to(open_tab):
    tab = open_tab("mnist", **SMALL | {"epochs": 9}).press("Train").pause_at(55)
    tab.press("Stop", update=55).finish()
    assert_weights(tab, MnistSettings(**SMALL))
    assert tab.press("Continue").finish().history.epochs_done == 9


def test_stop_within_the_first_epoch_scores_the_weights_of_that_update(open_tab):
    link = SMALL | {"order": "given"}
    tab = open_tab("mnist", **link).press("Train").pause_at(7).press("Stop", update=7).finish()
    seven_updates = MnistSettings(**link).replace(train_size=7 * 32, epochs=1)
    assert_weights(tab, seven_updates)
    assert "after 7 updates of the first epoch" in tab.sentence
    problem = MnistSettings(**link).trained(trained(seven_updates).weights)
    images, labels = problem.training
    loss = torch.nn.functional.cross_entropy(problem.model(images.flatten(1) / 255), labels)
    assert tab.results["Training loss"] == f"{loss.item():.4f}"


def test_a_run_stopped_before_its_first_update_does_not_use_up_the_test_set(open_tab):
    tab = open_tab("mnist", **SMALL).press("Train").press("Stop", update=0).finish()
    assert "from before the first update" in tab.sentence
    assert "Evaluate on test set" not in tab.buttons


def test_stop_takes_every_run_of_a_race_back_to_the_moment_on_screen(open_tab):
    open_tab("iris", epochs=200, keep="lr:0.5").train()
    tab = open_tab("iris", epochs=200, keep="lr:0.5").press("Train")
    tab.state.playback.shown[:] = [150, 150]  # a tick has passed the moment on screen
    tab.press("Stop", update=100)
    expected = [trained(IrisSettings(epochs=100, lr=lr)).history.last("loss") for lr in (0.1, 0.5)]
    assert [row["Training loss"] for row in tab.table] == [f"{loss:.4f}" for loss in expected]


@pytest.mark.parametrize("button", ["Pause", "Stop"])
def test_one_students_button_leaves_the_other_alone(open_tab, button):
    mine, theirs = (open_tab("iris", epochs=400, seed=len(button)).press("Train") for _ in range(2))
    assert mine.state.playback.jobs == theirs.state.playback.jobs
    frozen = mine.press(button).history.updates.rows
    assert theirs.finish().history.epochs_done == 400
    assert mine.look().history.updates.rows == frozen < 400


def test_mnists_first_scores_are_marked_as_those_of_a_sample(open_tab):
    def captions(images):
        return (
            open_tab("mnist", **SMALL | {"train_size": images}).train().chart["player"]["captions"]
        )

    untrained, *_, last = captions(1100)
    assert "on a sample of 1,000" in untrained
    assert "sample" not in last + captions(640)[0]


@pytest.mark.parametrize(
    ("link", "advice"),
    [
        ({"batch_size": 1, "epochs": 200}, "larger batch size"),
        ({"epochs": 200, "hidden": 1024, "layers": 4}, "make the network narrower"),
        ({**SMALL, "hidden": 1024, "layers": 4, "luck": True, "keep": "lr:1"}, "300 MB"),
    ],
)
def test_too_much_is_refused_with_what_to_reduce(open_page, link, advice):
    page = open_page("mnist", **{name: str(value) for name, value in link.items()})
    assert advice in page.press("Train").rerun().app.warning[0].value
    assert "Stop" not in page.buttons
