"""What Decision boundary adds to the stage."""

from collections.abc import Mapping

from core.formatting import number
from core.lessons.boundary.backpropagation import Weight
from core.lessons.boundary.lesson import LESSON
from core.lessons.boundary.settings import BoundarySettings
from ui.charts.parts import Curve, Json, player
from ui.lessons.boundary.chain import explanation
from ui.lessons.boundary.curves import curves_panel
from ui.lessons.boundary.frames import FRAMES_PER_SECOND, recorded_frames, replay_frames
from ui.lessons.boundary.picture import EDITED_HERE, picture
from ui.stage.view import Showing, View
from ui.workspace.experiment import Experiment
from ui.workspace.tasks import find_task

Run = Showing[BoundarySettings]


class BoundaryView(View[BoundarySettings]):
    lesson = LESSON

    def chart(self, showing: Run) -> Json:
        current = showing.current
        settings, history = current.settings, current.history
        if not history.epochs:
            return {"panels": []}
        recorded = recorded_frames(settings, history)
        frames = replay_frames(recorded) if showing.replay else recorded.at(None)
        chart: Json = {
            "panels": [picture(settings, history, frames, _editable(showing.experiment))]
        }
        if not showing.concealed:
            chart["panels"].append(curves_panel(showing.curves, showing.experiment.log))
        captions = [_caption(current, update) for update in frames.updates.tolist()]
        if not showing.ended:
            return chart | {"caption": captions[-1]}
        times = frames.updates / settings.updates_per_epoch
        speed = {"framesPerSecond": FRAMES_PER_SECOND}
        return chart | {"player": player(current, times, captions) | speed}

    def detail(self, showing: Run, asked: Mapping[str, str], update: int | None) -> Json | None:
        settings, history = showing.current.settings, showing.current.history
        try:
            *indices, row = (int(asked[name]) for name in (*Weight._fields, "point"))
        except (KeyError, ValueError):
            return None
        weight, sizes, points = (
            Weight(*indices),
            settings.network.sizes,
            settings.tables["training"],
        )
        exists = (
            weight.layer in range(len(sizes) - 1)
            and weight.source in range(sizes[weight.layer])
            and weight.unit in range(sizes[weight.layer + 1])
            and row in range(len(points))
        )
        if not (exists and history.epochs):
            return None
        frame = recorded_frames(settings, history).at(update)
        return explanation(settings, frame, weight, points[row])


def _editable(experiment: Experiment[BoundarySettings]) -> list[str]:
    task = find_task(LESSON, experiment.task)
    unlocked = task.unlocked if task else EDITED_HERE
    return [name for name in EDITED_HERE if name in unlocked and name not in experiment.hide]


def _caption(curve: Curve[BoundarySettings], update: int) -> str:
    """Scores are those of the last whole epoch, and the picture may be a few updates on."""
    epoch, scores = update // curve.settings.updates_per_epoch, curve.history.epochs
    return (
        f"Epoch {epoch:,}, update {update:,}: loss {number(scores['loss'][epoch])}, accuracy "
        f"{scores['accuracy'][epoch]:.1%}, validation {scores['validation_accuracy'][epoch]:.1%}"
    )


VIEW = BoundaryView()
