"""Tasks, hidden controls and the projector give nothing away, and lose nothing."""

import json

import pytest

from classroom import classes, questions
from classroom.questions import Definition, Goal
from classroom.store import shared_store
from ui.workspace import attempts


@pytest.mark.parametrize(
    ("lesson", "query"), [("iris", {"epochs": 50}), ("mnist", {"train_size": 64, "epochs": 2})]
)
def test_before_reveal_the_projector_sends_the_same_chart_whatever_the_result(
    open_tab, lesson, query
):
    tabs = [open_tab(lesson, projector="true", lr=lr, **query).train() for lr in (0.001, 0.5)]
    good, bad = (json.dumps([tab.chart, tab.results, tab.sentence, tab.buttons]) for tab in tabs)
    assert good == bad
    assert tabs[0].press("Reveal the result").results["Training loss"] != "–"


def test_hidden_values_outlast_a_race_a_preset_and_a_task(open_page):
    page = open_page("linear_slope", lr="0.02", seed="5", epochs="30", hide="lr,seed")

    def hidden_values():
        return {(run.lr, run.seed) for run in page.state.experiment.compared}

    page.from_menu("Compare", "Race the optimizers, each at a rate that suits it")
    assert (len(page.table), hidden_values()) == (7, {(0.02, 5)})
    page.set("selectbox", "Preset", "Halve when stuck")
    assert hidden_values() == {(0.02, 5)}
    task = page.lesson.tasks["sixty-epochs"]
    for answers in (False, True):
        attempts.open_task(page.state, task)
        if answers:
            page.rerun().click("Run it")
        page.rerun().click("Leave the task")
        assert (hidden_values(), page.query["hide"]) == ({(0.02, 5)}, ["lr,seed"])


def test_a_tasks_link_keeps_its_hidden_values_for_afterwards(open_page):
    page = open_page("linear_slope", task="schedule", seed="5", hide="seed").click("Leave the task")
    assert page.state.settings.seed == 5


def test_each_run_of_a_task_is_named_with_its_numbers(open_page):
    page = open_page("five_steps", task="order").set("radio", "Your prediction", "Different")
    sentence = page.click("Run it").finish().sentence
    assert "The numbers above are those of “As given”." in sentence
    assert "“Reversed”: Test prediction 66.8934" in sentence


def asked(lesson, **parts):
    store, definition = shared_store(), Definition("T", "Q {a.lr}?", [{"lr": "0.2"}], **parts)
    return questions.add_question(store, classes.current_class(store).id, lesson, definition).id


@pytest.mark.parametrize(
    ("right", "summary"),
    [("1 < 2", "you were right"), ("**b**", "but it was “**b**”"), (None, "”.**")],
)
def test_a_teachers_prediction(open_page, right, summary):
    task = asked("gradient_descent", choices=["1 < 2", "**b**"], right_choice=right)
    page = open_page("gradient_descent", task=task)
    assert not page.results
    page.set("radio", "Your prediction", "1 < 2").click("Run it").finish()
    assert summary in page.text
    assert "Verdict: Diverged." in page.text


@pytest.mark.parametrize(
    "goal", [Goal("Final f(x)", "<=", -41.8), Goal("Verdict", "==", "Converged")]
)
def test_a_run_that_falls_off_the_mountain_solves_no_teachers_challenge(open_page, goal):
    page = open_page("gradient_descent", task=asked("gradient_descent", goal=goal, unlocked=["lr"]))
    assert "Not yet" in page.click("Run it").finish().text
    assert "Solved." in page.type(lr=0.05).rerun().click("Run it").finish().text
    assert "You have solved it" in page.type(lr=0.2).rerun().text
