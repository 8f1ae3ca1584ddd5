"""HTTP routes beside Streamlit's own: live charts and signs of life."""

from typing import Any

import numpy as np
import orjson
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from jobs.visitors import visitors
from ui.deployment import url


def to_json(content: Any) -> bytes:
    """The one place where numbers leave for the browser. NaN and infinity become null."""
    return orjson.dumps(content, default=np.ndarray.tolist, option=orjson.OPT_SERIALIZE_NUMPY)


def routes() -> list[BaseRoute]:
    return [
        Route(url("visitors/{visitor}"), _presence, methods=["POST"]),
        Route(url("visitors/{visitor}/{scene}"), _live_scene),
    ]


async def _presence(request: Request) -> Response:
    visitor = visitors().find(request.path_params["visitor"])
    if visitor is None:
        return Response(status_code=404)
    visitor.attend(present="leaving" not in request.query_params)
    return Response(status_code=204)


async def _live_scene(request: Request) -> Response:
    visitor = visitors().find(request.path_params["visitor"])
    draw = visitor and visitor.belongings.get(request.path_params["scene"])
    if not callable(draw):
        return Response(status_code=404)
    headers = {"Cache-Control": "no-store"}
    return Response(to_json(draw()), media_type="application/json", headers=headers)
