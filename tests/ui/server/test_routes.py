import pytest

from tests.helpers import each_lesson
from tests.visiting import client, short_link

pytestmark = pytest.mark.usefixtures("without_remedies")

MALFORMED = [
    b"",
    b"{",
    b"[]",
    b'{"values": {"lr": 0.1}}',
    b'{"values": ["lr"]}',
    b'{"update": -1}',
    b'{"update": 1.5}',
    b'{"press": null}',
    b'{"link": "\xff"}',
    b'{"link": "\\ud800"}',
    b'{"unknown": ' + b"[" * 40_000 + b"]" * 40_000 + b"}",
]
ODD = [
    {"press": "No such button"},
    {"values": {"colour": "red", "table": "x"}},
    {"values": {"lr": "nan"}},
    {"values": {"lr": ""}, "update": 2},
    {"values": {"lr": "0.01"}, "update": 10**18},
    {"values": {"changes": "1:1,1:2", "scheduler": "by_hand"}},
    {"link": "%ff=%00&&keep=&task=&hide="},
    {"stopsSteering": True},
]


@pytest.mark.parametrize("route", ["stage", "preview", "band"])
def test_a_malformed_message_is_refused_and_changes_nothing(open_tab, route):
    tab = open_tab("linear_slope", lr=0.001)
    for body in MALFORMED:
        assert client().post(f"{tab.route}/{route}", content=body).status_code == 400, body[:30]
    assert client().post(f"{tab.route}/{route}", json={"link": "x" * 100_000}).status_code == 413
    assert tab.look().results["Slope"] == "1.2140"


@each_lesson
def test_an_odd_message_gets_an_answer(open_tab, lesson):
    for has_run in (False, True):
        for message in ODD:
            tab = open_tab(lesson.name, **short_link(lesson))
            if has_run:
                tab.with_table().train()
            tab.post("preview", **message)
            assert "link" in tab.post("stage", **message)


def test_only_the_tabs_own_token_and_open_lessons_are_served(open_tab):
    tab = open_tab("linear_slope")
    for route in ("/lab/tabs/wrong/linear_slope", tab.route.replace("linear_slope", "mnist")):
        assert client().post(f"{route}/stage", json={}).status_code == 404


def test_a_frame_changes_nothing_and_equals_what_stays_after_release(open_tab):
    tab = open_tab("gradient_descent", lr=0.04)
    before, frame = tab.stage, tab.slide(lr=0.06)
    assert dict(frame["results"])["Verdict"] == "Oscillating"
    assert [tab.look().stage[key] for key in ("link", "edits")] == [before["link"], before["edits"]]
    assert tab.release(lr=0.06).stage["results"] == frame["results"]
    assert tab.stage["edits"] == before["edits"] + 1
    assert tab.stage["serial"] > before["serial"]


def test_a_chart_that_the_browser_has_is_not_sent_again(open_tab):
    tab = open_tab("linear_slope")
    name = tab.stage["chartName"]
    assert "chart" not in tab.post("stage", knownChart=name)
    assert "chart" in tab.type(epochs=10).post("stage", knownChart=name)


def test_back_brings_the_experiment_of_its_link_and_is_no_edit(open_tab):
    tab = open_tab("linear_slope")
    edits = tab.stage["edits"]
    assert tab.look(link="lr=0.001").results["Slope"] == "1.2140"
    assert tab.stage["edits"] == edits


def test_a_frame_serves_every_visitor_but_one_whose_result_is_secret(open_tab):
    first, second = (open_tab("linear_slope", lr=lr) for lr in (0.1, 0.2))
    frame = first.slide(lr=0.001)
    assert dict(frame["results"])["Slope"] == "1.2140"
    assert second.slide(lr=0.001) == frame
    assert second.state.claims.get("preview") is None  # nothing was computed for it
    message = {"values": {"lr": "0.001"}, "isDrag": True}
    plain = client().post(f"{second.route}/preview", json=message, headers={"Accept-Encoding": ""})
    assert "content-encoding" not in plain.headers and plain.json() == frame
    assert open_tab("linear_slope", projector="true").slide(lr=0.001) is None
