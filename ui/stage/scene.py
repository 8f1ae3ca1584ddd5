"""A scene: the chart and the headline, as a pure function of an experiment and its histories."""

import threading
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from cachetools import LRUCache, cached

from core.feedback.verdict import Verdict
from core.formatting import NOTHING
from core.training.history import History
from core.training.settings import S
from ui.charts.parts import Json
from ui.charts.serialize import to_json
from ui.stage import comparison
from ui.stage.remarks import scheduler_remark
from ui.stage.view import Showing, View

CACHE_BYTES = 40_000_000


@dataclass(frozen=True)
class Scene:
    name: str  # equal names mean equal charts
    chart: bytes
    results: dict[str, str]
    verdict: Verdict | None
    sentences: list[str]
    table: Json | None


def scene(view: View[S], showing: Showing[S]) -> Scene:
    if showing.experiment.settings.private:
        return _draw(view, showing)
    return _shared_scene(view, showing)


def _key(view: View[S], showing: Showing[S]) -> Hashable:
    """Runs always repeat, so their settings and lengths tell scenes apart."""
    lengths = tuple((h.updates.rows, h.epochs.rows, h.finished) for h in _histories(showing))
    flags = showing.started, showing.ended, showing.replay, showing.is_preview, showing.concealed
    return showing.experiment, lengths, flags, showing.is_rewound, showing.position


# With a condition, a class that asks for one scene at once waits while the first draws it.
@cached(
    LRUCache(CACHE_BYTES, lambda scene: len(scene.chart) + 2000),
    key=_key,
    condition=threading.Condition(),
)
def _shared_scene(view: View[S], showing: Showing[S]) -> Scene:
    return _draw(view, showing)


def _histories(showing: Showing[S]) -> Sequence[History]:
    beside = filter(None, [showing.current.ghost, showing.current.companion])
    return [*beside, *(h for curve in showing.curves for h in (curve.history, *curve.repeats))]


def _draw(view: View[S], showing: Showing[S]) -> Scene:
    name = str(hash(_key(view, showing)))
    lesson, curves = view.lesson, showing.curves
    is_over = showing.ended and all(curve.history.finished for curve in curves)
    is_race = len({curve.settings.loss_identity for curve in curves}) == 1 < len(curves)
    if is_over and is_race and not showing.is_rewound:
        curves = comparison.ranked(lesson, curves)
        showing = replace(showing, curves=curves)
    settings, history = showing.current.settings, showing.current.history
    has_result = view.shows_result(showing) and not showing.concealed
    verdict = lesson.advice.judge(settings, history) if has_result and history.finished else None
    results = view.facts(settings) | {
        result.label: result.text(history.last(result.column)) if has_result else NOTHING
        for result in lesson.results_of(settings)
    }
    sentences = []
    if verdict and not showing.current.repeats:
        sentences += [verdict.summary, scheduler_remark(settings, history)]
    several = len(curves) > 1 or showing.current.repeats
    if several:
        sentences += comparison.remarks(lesson, curves, showing.ended)
    table = comparison.table(lesson, curves) if several and not showing.concealed else None
    # Only a network's page has axes to show before its runs have begun.
    can_draw = not lesson.starts_by_itself or all(
        h.epochs or h.finished for h in _histories(showing)
    )
    chart = view.chart(showing) if can_draw else None
    return Scene(name, to_json(chart), results, verdict, sentences + view.notes(showing), table)
