"""The frames of a drag. They are kept ready to be sent, as a class moves over the same stops.

Only the event loop touches the cache, so it has no lock.
"""

import asyncio
import gzip
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from cachetools import LRUCache
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from core.steps import InputError
from jobs import request as work
from jobs.training import Training
from ui.charts.serialize import to_json
from ui.server.visit import Visit
from ui.stage.stage import preview
from ui.workspace import runs, sliding
from ui.workspace.drag import Stop
from ui.workspace.experiment import Experiment
from ui.workspace.state import LessonState

CACHE_BYTES = 30_000_000
SECONDS_BETWEEN_TRIES = 0.002
# Until the browser is asked where the hand is now. A long queue is asked less often.
SECONDS_OF_WAITING, SECONDS_FOR_EACH_PLACE_IN_THE_QUEUE = 0.06, 0.02

_zipped: LRUCache[Experiment[Any], bytes] = LRUCache(CACHE_BYTES, len)


@dataclass(frozen=True)
class Frame:
    zipped: bytes = gzip.compress(b"null")
    is_behind: bool = False  # the hand, so the browser is to ask again even if that rests

    def response(self, request: Request) -> Response:
        status = HTTPStatus.ACCEPTED if self.is_behind else HTTPStatus.OK
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(gzip.decompress(self.zipped), status, media_type="application/json")
        return Response(self.zipped, status, {"Content-Encoding": "gzip"}, "application/json")


async def next_frame(visit: Visit) -> Frame:
    state, message = visit.state, visit.message
    if not _follows_hand(state):
        return Frame()
    try:
        async with _holding(state):
            drag = sliding.drag_numbered(state, message.drag)
            latest = visit.slide_to(message.values).experiment
            if known := _zipped.get(latest):
                drag.catch_up()
                return Frame(known)
            for values in message.passed:
                drag.move_to(visit.slide_to(values).experiment)
            drag.move_to(latest)
            request = runs.submit(state, "preview", drag.jobs_wanted())
    except (InputError, ValueError):  # the reason is given when the hand lets go
        return Frame()

    awaited = [job for job in request.jobs if not job.over]
    stop = drag.take_latest_computed()
    if stop is None:
        await _first_to_end(awaited, _patience(state, request))
        stop = drag.take_latest_computed()
    if stop is None or not _follows_hand(state):
        return Frame(is_behind=drag.is_behind)
    return Frame(await _drawn(visit, stop), drag.is_behind)


def _follows_hand(state: LessonState[Any]) -> bool:
    return state.lesson.starts_by_itself and not (state.task or state.awaits_reveal)


def _patience(state: LessonState[Any], request: work.Request[Training]) -> float:
    place = state.claims.pool.place_in_queue(request)
    return SECONDS_OF_WAITING + SECONDS_FOR_EACH_PLACE_IN_THE_QUEUE * place


async def _first_to_end(jobs: list[Training], seconds: float) -> None:
    if jobs:
        endings = [asyncio.wrap_future(job.ended) for job in jobs]
        await asyncio.wait(endings, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)


async def _drawn(visit: Visit, stop: Stop[Any]) -> bytes:
    if known := _zipped.get(stop.experiment):
        return known
    content = await run_in_threadpool(preview, visit.view, stop)
    zipped = gzip.compress(to_json(content), compresslevel=1)
    if not stop.experiment.settings.private:
        _zipped[stop.experiment] = zipped
    return zipped


@asynccontextmanager
async def _holding(state: LessonState[Any]) -> AsyncIterator[None]:
    """Its lock, without stopping the event loop. Handing a millisecond's work to a thread would
    cost as much again. Nothing may be awaited inside."""
    while not state.lock.acquire(blocking=False):
        await asyncio.sleep(SECONDS_BETWEEN_TRIES)
    try:
        yield
    finally:
        state.lock.release()
