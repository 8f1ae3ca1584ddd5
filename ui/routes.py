"""HTTP routes beside Streamlit's own: scripts for the browser, live charts, signs of life."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from jobs.visitors import visitors

STATIC = Path(__file__).parent / "static"
PLOTLY = files("plotly") / "package_data" / "plotly.min.js"


def prefixed(path: str) -> str:
    """The path under the prefix that a proxy may have put in front of the app."""
    prefix = st.get_option("server.baseUrlPath").strip("/")
    return f"/{prefix}/{path}" if prefix else f"/{path}"


def url(path: str) -> str:
    return prefixed(f"lab/{path}")


def to_json(content: Any) -> bytes:
    """The one place where numbers leave for the browser. NaN and infinity become null."""
    return orjson.dumps(content, default=np.ndarray.tolist, option=orjson.OPT_SERIALIZE_NUMPY)


def routes() -> list[BaseRoute]:
    return [
        Route(url("plotly.min.js"), _plotly),
        Mount(url("static"), _Scripts(directory=STATIC)),
        Route(url("visitors/{visitor}"), _presence, methods=["POST"]),
        Route(url("visitors/{visitor}/{scene}"), _live_scene),
    ]


class _Scripts(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"  # or an upgrade would meet old scripts
        return response


async def _plotly(request: Request) -> Response:
    return FileResponse(str(PLOTLY), headers={"Cache-Control": "max-age=86400"})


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
