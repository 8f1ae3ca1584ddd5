"""One visitor cannot hurt the class. No run needs to be computed for that."""

import pytest

from core.feedback.comparisons import scheduler_race
from core.lessons.mnist.lesson import LESSON as MNIST
from core.lessons.own_data.lesson import LESSON as OWN_DATA
from core.tables.load import Reading
from jobs.pool import Pool
from tests.helpers import until
from ui.lessons.own_data.upload import File, Upload
from ui.workspace import runs
from ui.workspace.workspace import Workspaces

BIG = MNIST.default.replace(hidden=1024, layers=2, epochs=1)


@pytest.fixture
def server(monkeypatch):
    """Its pool has no workers, so everything stays waiting."""
    monkeypatch.setattr(Pool, "_keep_a_worker", lambda pool, background: None)
    server = Workspaces(Pool(cores=1))
    yield server
    server.pool.close()


def race(workspace, settings):
    """The notices that it gets."""
    state = workspace.state_of(MNIST)
    first, *others = scheduler_race(settings)
    state.update(settings=first, kept=tuple(run.canonical() for run in others))
    state.wants_training = True
    runs.bring_up_to_date(state)
    return " ".join(state.notices)


def class_races(server):
    return {
        race(server.of(f"student {n}", "tab"), MNIST.default.replace(seed=n)) for n in range(30)
    }


def test_thirty_students_each_race_the_schedulers_and_none_is_refused(server):
    assert class_races(server) == {""}


def test_a_greedy_visitor_is_refused_alone(server):
    notices = [race(server.of("greedy", f"tab {n}"), BIG.replace(seed=n)) for n in range(20)]
    assert not notices[0]
    assert all("one visitor's 300 MB" in notice for notice in notices[1:])
    assert class_races(server) == {""}


def test_many_greedy_visitors_leave_room_for_the_class(server):
    notices = [race(server.of(f"greedy {n}", "tab"), BIG.replace(seed=n)) for n in range(20)]
    assert "no memory left" in notices[-1]
    assert class_races(server) == {""}


def test_a_closed_tab_makes_room(server, monkeypatch):
    monkeypatch.setattr("ui.workspace.workspace.SECONDS_FOR_A_RELOAD", -1)
    first, second = server.of("me", "first"), server.of("me", "second")
    assert not race(first, BIG)
    assert race(second, BIG.replace(seed=1))
    first.attend(present=False)
    assert not race(second, BIG.replace(seed=1))


def test_a_full_queue_is_explained_and_loses_nothing(server):
    small = MNIST.default.replace(hidden=4, epochs=1)
    me = server.of("me", "tab")
    me.state_of(MNIST).wants_training = True
    before = runs.bring_up_to_date(me.state_of(MNIST))
    for n in range(178):
        race(server.of(f"student {n}", "tab"), small.replace(seed=n))
    assert "The queue is full" in race(me, small.replace(seed=999))
    assert me.state_of(MNIST).playback is before
    assert before.request.is_active


def test_large_tables_are_capped_for_a_visitor_and_for_all(server):
    content = b"1,2\n" * 4_000_000

    def refusal(visitor, tab):
        state = server.of(visitor, tab).state_of(OWN_DATA)
        upload = state.extra(Upload)
        upload.receive(state, File("large.csv", content, Reading()))
        upload.take_result(state)
        return upload.refusal

    mine = [refusal("me", str(tab)) for tab in range(40)]
    assert not mine[0]
    assert "one visitor's 300 MB" in mine[-1]
    assert "no memory left" in [refusal(str(visitor), "tab") for visitor in range(200)][-1]


def test_a_closed_tabs_run_stands_still_and_is_then_forgotten(pool, monkeypatch, open_tab):
    server = Workspaces(pool)
    workspace = server.of("me", "tab")
    state = workspace.state_of(MNIST)
    state.change(epochs=200, seed=4)
    state.extra(Upload).refusal, state.wants_training = "private", True
    [job] = runs.bring_up_to_date(state).jobs
    until(lambda: job.share_done)
    workspace.attend(present=False)
    until(lambda: not job.running)
    served = job.served_at
    open_tab("iris", epochs=20, seed=444).train()
    assert job.served_at == served
    assert server.of("me", "tab") is workspace  # a reload finds it again
    workspace.attend()
    until(lambda: job.served_at > served)

    monkeypatch.setattr("ui.workspace.workspace.SECONDS_UNTIL_GONE", -1)
    server.sweep()
    assert server.find(workspace.token) is None
    assert not (state.playback or state.claims.get("runs") or state.extra(Upload).refusal)
