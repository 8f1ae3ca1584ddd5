"""Which frame a hand gets that is quicker than the runs."""

import pytest

from tests.visiting import client

# On a parabola from 5, each step multiplies x by 1 - 2 lr.
STEPS = 10
UNUSED_STARTS = (4 + n / 1000 for n in range(1, 100))


@pytest.fixture
def parabola(open_tab):
    """Opens tabs on a link that no other test has computed."""
    start = next(UNUSED_STARTS)

    def parabola():
        tab = open_tab("gradient_descent", function="parabola", start=start, steps=STEPS)
        tab.final_x = lambda lr: pytest.approx(start * (1 - 2 * lr) ** STEPS, abs=1e-4)
        return tab

    return parabola


@pytest.fixture
def stall(pool, monkeypatch):
    return lambda: monkeypatch.setattr(pool, "_next_turn", lambda worker: None)


def move(tab, *path, drag=1):
    """The final x of the frame, if one came, and whether it is behind the hand."""
    *passed, values = [{"lr": str(lr)} for lr in path]
    message = {"values": values, "passed": passed, "drag": drag, "isDrag": True}
    answer = client().post(f"{tab.route}/preview", json=message).raise_for_status()
    frame = answer.json()
    return frame and float(dict(frame["results"])["Final x"]), answer.status_code == 202


def test_the_latest_computed_stop_on_the_way_is_the_frame(parabola, stall):
    classmate, tab = parabola(), parabola()
    for lr in (0.01, 0.02, 0.09):
        classmate.slide(lr=lr)
    stall()
    assert move(tab, 0.01, 0.02, 0.03, 0.04) == (tab.final_x(0.02), True)
    assert move(tab, 0.06) == (None, True)  # neither an older stop, nor one that was not passed
    assert move(tab, 0.09) == (tab.final_x(0.09), False)


def test_a_resting_hand_gets_its_own_frame(parabola):
    tab = parabola()
    tab.slide(lr=0.01)
    x, is_behind = move(tab, 0.01, 0.03)
    while is_behind:
        x, is_behind = move(tab, 0.03)
    assert x == tab.final_x(0.03)


def test_a_new_drag_gets_no_frame_of_the_last(parabola, stall, monkeypatch):
    classmate, tab = parabola(), parabola()
    stall()
    assert move(tab, 0.01, drag=1) == (None, True)
    monkeypatch.undo()
    classmate.slide(lr=0.01)
    stall()
    assert move(tab, 0.02, drag=2) == (None, True)


def test_stops_that_nobody_began_are_not_computed(parabola, stall):
    tab = parabola()
    stall()
    move(tab, 0.01, 0.02)
    move(tab, 0.03, 0.04)
    assert [job.settings.lr for job in tab.state.claims.get("preview").jobs] == [0.04]


def test_a_frame_has_the_settings_that_follow_the_dragged_one(open_tab):
    frame = open_tab("linear_slope", scheduler="drop", epochs=150).slide(epochs=90)
    assert frame["automatic"] == {"drop_at": 30, "final_lr": 0.001}
