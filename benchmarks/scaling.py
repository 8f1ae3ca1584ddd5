"""Ten times the epochs: the time, and the bytes that a chart is sent."""

from statistics import median

from benchmarks.report import compare
from benchmarks.training import timed, warm_pool
from jobs.pool import Pool
from ui.lessons.catalog import VIEWS
from ui.stage.scene import scene
from ui.stage.view import Showing
from ui.workspace.experiment import Experiment


def main() -> None:
    with warm_pool() as pool:
        for lesson, rounds in (("linear_slope", 9), ("mnist", 1)):
            measured = [(*_run(pool, lesson, 1), *_run(pool, lesson, 10)) for _ in range(rounds)]
            once, small, tenfold, large = map(median, zip(*measured, strict=True))
            compare(f"{lesson} at ten times the epochs", tenfold, "the default", once)
            compare("its chart", large / 1000, "the default's", small / 1000, "kB")


def _run(pool: Pool, lesson: str, times: int) -> tuple[float, float]:
    """The seconds, and the bytes of its chart."""
    view = VIEWS[lesson]
    settings = view.lesson.default.replace(epochs=times * view.lesson.default.epochs)
    seconds, history = timed(pool, settings)
    experiment = Experiment(settings)
    showing = Showing(experiment, experiment.curves([history]), ended=True, replay=True)
    return seconds, len(scene(view, showing).chart)
