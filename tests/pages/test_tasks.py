import pytest

from core.lessons import LESSONS
from core.feedback.tasks import tasks_of
from tests.helpers import finish, metrics, named, open_page, press, rerun, scenes, text_of

TASKS = [(lesson.name, task) for lesson in LESSONS for task in tasks_of(lesson.name).values()]
RIGHT_ANSWERS = {
    "direction": "To the right",
    "rate-or-steps": "10 steps at 0.2",
    "a-little-more": "She never settles",
    "wait-longer": "It bounces as before",
    "schedule": "0.1, then 0.001",
    "order": "Different",
    "zero-grad": "It swings up and down",
    "flat": "Other starting weights",
    "adam": "Adam",
    "more-epochs": "In the first 30 epochs",
    "test-set": "Close, but not the same",
    "fair-race": "96% or more",
}


def assert_concealed(app):
    assert not metrics(app)
    assert "remedy" not in [button.key for button in app.button]
    assert "| Run" not in text_of(app)
    for scene in scenes(app):
        curves = [
            trace
            for panel in scene["panels"]
            for trace in panel["data"]
            if trace.get("meta", {}).get("times")
        ]
        assert all(len(trace["x"]) <= 1 for trace in curves)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_each_lesson_has_three_or_four_tasks(lesson):
    assert len(tasks_of(lesson.name)) in (3, 4)


@pytest.mark.parametrize("right", [True, False])
@pytest.mark.parametrize(("page", "task"), TASKS, ids=lambda value: getattr(value, "id", value))
def test_each_task_can_be_solved_and_failed(page, task, right):
    chosen = {name: str(value) for name, value in task.solution.items()} if right else {}
    app = open_page(page, task=task.id, **chosen)
    assert_concealed(app)
    if task.options:
        answer = next(o.text for o in task.options if (o.text == RIGHT_ANSWERS[task.id]) == right)
        app.radio[0].set_value(answer)
        assert_concealed(rerun(app))
    finish(press(app, "Run it"))
    [message] = app.success if right else app.info
    assert any(character.isdigit() for character in message.value)
    assert metrics(app)["Verdict"] != "–"


def test_a_challenge_locks_its_settings_also_against_the_link():
    app = open_page("linear_slope", task="sixty-epochs", epochs="5000")
    assert "The task sets epochs itself" in text_of(app)
    epochs = named(app.select_slider, "Epochs")
    assert (epochs.value, epochs.disabled) == (60, True)
    assert not named(app.select_slider, "Learning rate").disabled


def test_each_try_at_a_challenge_is_concealed_until_it_is_run():
    app = press(open_page("gradient_descent", task="three-steps"), "Run it")
    assert "Not yet" in text_of(app)
    assert "1 − 2 × rate" not in text_of(app)
    named(app.select_slider, "Learning rate").set_value(0.5)
    assert_concealed(rerun(app))
    assert "Solved" in text_of(press(app, "Run it"))


def test_leaving_an_unanswered_task_does_not_give_it_away():
    app = press(open_page("gradient_descent", task="a-little-more"), "Leave the task")
    assert metrics(app)["Verdict"] == "Converged"


def test_a_shared_link_hides_controls_and_no_result():
    app = open_page("linear_slope", lr="0.001")
    app.session_state["linear_slope_Share"] = True
    named(rerun(app).multiselect, "Hide controls").select("lr").select("seed")
    app.session_state["linear_slope_Share"] = True
    link = rerun(app).code[0].value
    assert link.endswith("/linear_slope?lr=0.001&scheduler=constant&epochs=700&hide=lr,seed")
    assert metrics(open_page("linear_slope", lr="0.001", hide="lr,seed")) == metrics(app)


def test_the_projector_has_three_controls_and_reveals_on_request():
    app = open_page("linear_slope", projector="true", scheduler="drop", epochs="150")
    controls = [*app.select_slider, *app.selectbox]
    assert [control.label for control in controls] == ["Learning rate", "Epochs", "Scheduler"]
    assert not metrics(app)
    assert scenes(app)[0]["rewound"]
    assert metrics(press(app, "Reveal the result"))["Slope"] == "2.0020"
    named(app.select_slider, "Learning rate").set_value(0.2)
    assert not metrics(rerun(app))
