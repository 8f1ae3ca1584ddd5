from core.lessons.mnist.settings import MnistSettings
from tests.helpers import (
    finish,
    held_out_scores,
    metrics,
    named,
    open_page,
    press,
    rerun,
    scenes,
    text_of,
)

SMALL = {"train_size": "640", "epochs": "2"}


def test_the_test_set_is_used_only_on_request_and_a_second_model_is_warned_about():
    app = finish(press(open_page("mnist", **SMALL), "Train"))
    assert "Test accuracy" not in metrics(app)
    expected = held_out_scores(MnistSettings(train_size=640, epochs=2))["accuracy"]
    assert metrics(press(app, "Evaluate on test set"))["Test accuracy"] == f"{expected:.2%}"
    assert "no longer" not in text_of(app)

    named(app.select_slider, "Learning rate").set_value(0.01)
    finish(press(rerun(app), "Train"))
    assert "Test accuracy" not in metrics(app)
    assert "Test accuracy" in metrics(press(app, "Evaluate on test set"))
    assert "no longer" in text_of(app)


def test_a_run_survives_a_control_and_the_page_says_whose_curves_they_are():
    app = finish(press(open_page("mnist", **SMALL), "Train"))
    before = metrics(app)
    named(app.select_slider, "Learning rate").set_value(0.01)
    assert metrics(rerun(app)) == before
    assert "still those of rate 0.001" in text_of(app)


def test_continue_extends_the_curve_and_the_link_reproduces_it():
    def training_losses(app):
        return next(t["y"] for t in scenes(app)[0]["panels"][0]["data"] if t["name"] == "Training")

    app = finish(press(open_page("mnist", **SMALL, scheduler="cosine"), "Train"))
    before = training_losses(app)
    after = training_losses(finish(press(app, "Continue")))
    assert (len(after), after[:3]) == (5, before)
    assert metrics(finish(press(open_page("mnist", **app.query_params), "Train"))) == metrics(app)


def test_a_run_stopped_in_its_first_epoch_does_not_use_up_the_test_set():
    app = press(open_page("mnist", batch_size="1", hidden="256", epochs="1"), "Train")
    assert "from before the first epoch" in text_of(press(app, "Stop"))
    assert "Evaluate on test set" not in [button.label for button in app.button]


def test_a_run_that_is_too_large_is_refused():
    app = press(open_page("mnist", batch_size="1", epochs="200"), "Train")
    assert "larger batch size" in text_of(app)


def test_continue_leaves_changed_controls_alone_and_a_change_drops_the_added_epochs():
    app = finish(press(finish(press(open_page("iris", epochs="100"), "Train")), "Continue"))
    assert named(app.number_input, "Continued epochs").value == 100
    named(app.select_slider, "Learning rate").set_value(0.5)
    finish(press(rerun(app), "Continue"))
    assert app.query_params["lr"] == "0.5"
    assert "more_epochs" not in app.query_params
    assert "still those of rate 0.1, 100 + 200 epochs" in text_of(app)


def test_a_full_queue_is_explained_and_loses_nothing(monkeypatch):
    app = finish(press(open_page("mnist", **SMALL), "Train"))
    before = metrics(app)
    monkeypatch.setattr("jobs.limits.MOST_WAITING_RUNS", 0)
    named(app.select_slider, "Learning rate").set_value(0.07)
    assert "The queue is full" in text_of(press(rerun(app), "Train"))
    assert metrics(app) == before
