import pytest

from core.lessons.catalog import LESSONS
from tests.helpers import for_each

TASKS = [
    pytest.param(name, task, marks=() if lesson.starts_by_itself else pytest.mark.long)
    for name, lesson in LESSONS.items()
    for task in lesson.tasks.values()
]
RIGHT_ANSWERS = {
    "direction": "To the right",
    "rate-or-steps": "10 steps at 0.2",
    "a-little-more": "She never settles",
    "wait-longer": "It bounces as before",
    "schedule": "0.1, then 0.001",
    "order": "Different",
    "zero-grad": "It swings up and down",
    "bend": "A straight line, or none in sight",
    "noise": "The one with the penalty",
    "flat": "Other starting weights",
    "adam": "Adam",
    "more-epochs": "In the first 30 epochs",
    "test-set": "Close, but not the same",
    "fewer-weights": "The convolution",
    "moved-digits": "Both fall, the convolution less far",
    "fair-race": "96% or more",
}


def assert_concealed(page):
    assert not page.results
    assert not page.remedy
    assert page.stage["table"] is None
    assert page.stage["band"] is None
    for panel in page.chart["panels"]:
        curves = [trace for trace in panel.get("data", []) if trace.get("meta", {}).get("times")]
        assert all(len(trace["x"]) <= 1 for trace in curves)
        x_axis = panel.get("layout", {}).get("xaxis", {"title": {"text": ""}})
        assert x_axis["title"]["text"] not in ("Epoch", "Step")  # its grid would be empty


@for_each(lesson for lesson in LESSONS.values() if not lesson.default.private)
def test_each_lesson_has_at_least_three_tasks(lesson):
    assert len(lesson.tasks) >= 3


@pytest.mark.parametrize("right", [True, False])
@pytest.mark.parametrize(("name", "task"), TASKS, ids=lambda value: getattr(value, "id", value))
def test_each_task_can_be_solved_and_failed(open_page, name, task, right):
    chosen = {name: str(value) for name, value in task.solution.items()} if right else {}
    page = open_page(name, task=task.id, **chosen)
    assert_concealed(page)
    if task.options:
        answer = next(o.text for o in task.options if (o.text == RIGHT_ANSWERS[task.id]) == right)
        assert_concealed(page.set("radio", "Your prediction", answer))
    page.with_runs_computed().click("Run it").finish()
    [message] = page.app.success if right else page.app.info
    assert any(character.isdigit() for character in message.value)
    assert page.results["Verdict"] != "–"


def test_a_challenge_locks_its_settings_also_against_the_link_and_the_route(open_page):
    page = open_page("linear_slope", task="sixty-epochs", epochs="5000")
    assert "The task sets epochs itself" in page.text
    epochs = page.type(epochs=900).rerun().sliders["Epochs"]
    assert (epochs["value"], epochs["disabled"]) == (60, True)
    assert not page.sliders["Learning rate"]["disabled"]


def test_each_try_at_a_challenge_is_concealed_until_it_is_run(open_page):
    page = open_page("gradient_descent", task="three-steps").click("Run it")
    assert "Not yet" in page.text
    assert "1 − 2 × rate" not in page.text
    assert page.slide(lr=0.5) is None
    assert_concealed(page.release(lr=0.5).rerun())
    assert "Solved" in page.click("Run it").text


def test_the_schedule_can_be_beaten_by_steering(open_page):
    page = open_page("linear_slope", task="by-hand").click("Run it")
    for update, rate in [(50, 0.001), (110, 0.0001)]:
        assert "Not yet" in page.text
        assert_concealed(page.release(update, lr=rate).rerun())
        page.click("Run it")
    assert "Solved" in page.text


def test_leaving_an_unanswered_task_does_not_give_it_away(open_page):
    page = open_page("gradient_descent", task="a-little-more").click("Leave the task")
    assert page.results["Verdict"] == "Converged"


def test_a_stopped_task_says_so_and_can_go_on(open_page):
    page = open_page("iris", task="adam").set("radio", "Your prediction", "Adam").click("Run it")
    page.pause_at(40).press("Stop", 40).rerun()
    assert "stopped before its end" in page.app.info[0].value
    assert page.press("Continue").finish().app.success


def test_a_shared_link_hides_controls_and_no_result(open_page, open_tab):
    page = open_page("linear_slope", lr="0.001").open("Share")
    [link] = page.set("multiselect", "Hide controls", ["lr", "seed"]).mounted("link")
    assert link.endswith("/linear_slope?lr=0.001&scheduler=constant&epochs=700&hide=lr,seed")
    assert open_tab("linear_slope", lr="0.001", hide="lr,seed").results == page.results


def test_the_projector_has_three_controls_and_reveals_on_request(open_page):
    page = open_page("linear_slope", projector="true", scheduler="drop", epochs="150")
    controls = [*page.sliders, *(box.label for box in page.app.selectbox)]
    assert controls == ["Learning rate", "Epochs", "Scheduler"]
    assert not page.results
    assert page.stage["rewound"]
    assert page.press("Reveal the result").results["Slope"] == "2.0020"
    assert page.release(lr=0.3).results
    assert not page.type(lr=0.2).results
