"""The frames of drags, ready to be sent. A class moves its sliders over the same stops.

Only the event loop comes here, so there is no lock.
"""

import gzip
from typing import Any

from cachetools import LRUCache
from starlette.requests import Request
from starlette.responses import Response

from ui.charts.parts import Json
from ui.charts.serialize import to_json
from ui.workspace.experiment import Experiment

CACHE_BYTES = 30_000_000

_frames: LRUCache[Experiment[Any], bytes] = LRUCache(CACHE_BYTES, len)


def known(experiment: Experiment[Any]) -> bytes | None:
    return _frames.get(experiment)


def keep(experiment: Experiment[Any], content: Json) -> bytes:
    frame = gzip.compress(to_json(content), compresslevel=1)
    if not experiment.settings.private:
        _frames[experiment] = frame
    return frame


def response(frame: bytes, request: Request) -> Response:
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(gzip.decompress(frame), media_type="application/json")
    return Response(frame, headers={"Content-Encoding": "gzip"}, media_type="application/json")
