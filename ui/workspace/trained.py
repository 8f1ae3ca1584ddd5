"""The network at the end of the run on screen, and a visitor's looks at the test set."""

from typing import Any

from core.training.history import Record
from core.training.network import N
from core.training.snapshots import Snapshot, scores_on_test_set, snapshot_at
from jobs.computation import Computation
from ui.workspace.state import LessonState


def snapshot(state: LessonState[N]) -> Snapshot[N] | None:
    """None unless the run has ended with usable weights, and those are at hand."""
    playback = state.playback
    if playback is None or playback.phase not in ("finished", "stopped"):
        return None
    job = playback.jobs[0]
    if playback.histories()[0].finished:
        settings = playback.experiment.runs[0]
        return Snapshot(settings, settings.total_updates, job.weights) if job.weights else None
    return going_back(state).result


def going_back(state: LessonState[N]) -> Computation[Snapshot[N]]:
    """The work of getting a stopped run's weights, from the last checkpoint before the stop."""
    assert state.playback
    job, update = state.playback.jobs[0], state.playback.shown[0]
    work = Computation(
        snapshot_at,
        state.playback.experiment.runs[0],
        update,
        job.checkpoint_before(update),
        seconds=job.seconds,
        private=job.private,
        bytes_needed=job.cost.weight_bytes,
        key=(job.settings, update),
    )
    return state.claims.compute("snapshot", work)


def ask_for_test(state: LessonState[N], model: Snapshot[N]) -> None:
    if not is_tested(state, model):
        state.tested.append(hash(model))


def is_tested(state: LessonState[Any], model: Snapshot[Any] | None) -> bool:
    return model is not None and hash(model) in state.tested


def testing(state: LessonState[N], model: Snapshot[N]) -> Computation[Record]:
    work = Computation(scores_on_test_set, model, seconds=1, private=model.settings.private)
    return state.claims.compute("test", work)


def warning_about_test(state: LessonState[Any], model: Snapshot[Any]) -> str:
    """Only the first look is an honest one."""
    if hash(model) not in state.tested[1:]:
        return ""
    return (
        f"The test set has now judged {len(state.tested)} models. Once it helps you to "
        "choose, it is no longer unseen, and this number is no longer an honest one."
    )
