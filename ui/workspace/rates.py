"""How the current run would end at each stop of the rate's slider.

Each is a real run, which stays in the shared cache for when the slider gets there.
"""

import math
import threading
from functools import lru_cache
from typing import Any

from cachetools import LRUCache

from core.settings.stops import slider_stops
from core.training.cost import cost_of
from core.training.settings import RunSettings
from jobs.request import Priority
from jobs.training import Training
from ui.charts.outcomes import Ending
from ui.workspace.state import LessonState

MOST_SECONDS = 20  # of computing, for all the stops
SECONDS_AT_A_TIME = 1.0

_endings: LRUCache[RunSettings, Ending] = LRUCache(maxsize=20_000)
_lock = threading.Lock()


def band_name(state: LessonState[Any]) -> str | None:
    """It stays the same while only the rate changes. None where there must be no band."""
    if not state.lesson.starts_by_itself or state.task or state.awaits_reveal:
        return None
    return str(hash(_at_default_rate(state)))


def _at_default_rate(state: LessonState[Any]) -> RunSettings:
    settings: RunSettings = state.settings.replace(lr=state.lesson.default.lr)
    return settings.canonical()


def endings(
    state: LessonState[Any], name: str, priority: Priority, most: int | None = None
) -> tuple[list[Ending], int]:
    """The endings that are known, and how many are not. It asks for the next of those."""
    runs, at_a_time = _plan(_at_default_rate(state))
    runs, request = runs[:most], state.claims.get(name)
    for job in request.jobs if request else ():
        if job.finished and job.settings not in _endings:
            outcome = state.lesson.advice.judge(job.settings, job.history).outcome
            loss = math.nan if job.history.failure else job.history.last("loss")
            with _lock:
                _endings[job.settings] = Ending(job.settings.lr, outcome, loss)
    with _lock:
        known = {run: _endings.get(run) for run in runs}
    missing = [run for run, ending in known.items() if ending is None]
    if missing and not (request and request.failure):
        state.claims.submit(name, [Training(run) for run in missing[:at_a_time]], priority)
    else:
        state.claims.release(name)
        missing = []
    return sorted(filter(None, known.values()), key=lambda ending: ending.lr), len(missing)


@lru_cache(maxsize=128)
def _plan(settings: RunSettings) -> tuple[list[RunSettings], int]:
    """Coarse to fine, so that the whole range shows early and a long run can leave some out."""
    stops, seconds = slider_stops(settings, "lr"), cost_of(settings).seconds
    order = dict.fromkeys(
        i for stride in (32, 16, 8, 4, 2, 1) for i in range(0, len(stops), stride)
    )
    chosen = list(order)[: max(int(MOST_SECONDS / seconds), 14)]
    at_a_time = min(max(int(SECONDS_AT_A_TIME / seconds), 2), 40)
    return [settings.replace(lr=stops[i]) for i in chosen], at_a_time
