"""The routes behind a lesson's stage. A request costs a fraction of a Streamlit rerun."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import parse_qs

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from jobs import request as work
from ui.charts.outcomes import COLOURS
from ui.charts.parts import Json
from ui.charts.serialize import to_json
from ui.deployment import url
from ui.lessons.catalog import VIEWS
from ui.server.frames import Frame, next_frame
from ui.server.messages import read_message
from ui.server.visit import Visit
from ui.stage.stage import Stage
from ui.workspace import rates, runs, sliding
from ui.workspace.workspace import Workspace, workspaces

SECONDS_FOR_A_QUICK_RUN = 0.4  # after that, its progress is shown

Handler = Callable[[Visit], Awaitable[Json | Frame | None]]


def routes() -> list[BaseRoute]:
    handlers: dict[str, Handler] = {
        "stage": _stage,
        "preview": next_frame,
        "band": _band,
        "detail": _detail,
    }
    return [
        Route(url("tabs/{token}"), _presence, methods=["POST"]),
        *(
            Route(url(f"tabs/{{token}}/{{lesson}}/{name}"), _for_a_visit(handler), methods=["POST"])
            for name, handler in handlers.items()
        ),
    ]


async def _presence(request: Request) -> Response:
    """A sign of life. The answer is the teacher's latest call to the room, if there is one."""
    workspace, is_leaving = _workspace(request), "leaving" in request.query_params
    workspace.attend(present=not is_leaving)
    if is_leaving:
        return Response(status_code=204)

    def look() -> tuple[float, str] | None:
        workspace.coursework.note_presence(is_in_front="hidden" not in request.query_params)
        return workspace.coursework.summons()

    return Response(to_json(await run_in_threadpool(look)), media_type="application/json")


def _workspace(request: Request) -> Workspace:
    workspace = workspaces().find(request.path_params["token"])
    if workspace is None:
        raise HTTPException(404)
    return workspace


def _for_a_visit(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        workspace, name = _workspace(request), request.path_params["lesson"]
        if name not in workspace.lessons:
            raise HTTPException(404)
        visit = Visit(workspace, VIEWS[name], workspace.lessons[name], await read_message(request))
        answer = await handler(visit)
        if isinstance(answer, Frame):
            return answer.response(request)
        return Response(to_json(answer), media_type="application/json")

    return endpoint


async def _stage(visit: Visit) -> Json:
    """Do what the message asks, if anything, and answer with the stage as it then stands."""
    state, message = visit.state, visit.message

    def act() -> None:
        with state.lock:
            _act(visit)
            runs.bring_up_to_date(state)

    def draw() -> Json:
        with state.lock:
            content = Stage(visit.view, state).as_json(message.known_chart)
            return content | {"serial": next(visit.workspace.serials)}

    if message.asks_for_something:
        await run_in_threadpool(act)
    if state.lesson.starts_by_itself and state.playback:
        await _settled(state.playback.request, SECONDS_FOR_A_QUICK_RUN)
    return await run_in_threadpool(draw)


def _act(visit: Visit) -> None:
    state, message = visit.state, visit.message
    if message.link is not None:
        state.open_link(parse_qs(message.link, keep_blank_values=True))
    elif message.press:
        Stage(visit.view, state).press(message.press, message.update)
    elif message.stops_steering:
        state.steers_from = None
    elif message.values:
        stays_revealed = message.is_drag and state.revealed == state.experiment
        try:
            sliding.commit(state, visit.slide_to(message.values))
        except ValueError as error:  # the run has all the changes that a link may hold
            state.notices = [f"The run cannot be steered any more: {error}."]
        if stays_revealed:
            state.revealed = state.experiment


async def _band(visit: Visit) -> Json | None:
    def look() -> Json | None:
        with visit.state.lock:
            if (name := rates.band_name(visit.state)) is None:
                return None
            endings, missing = rates.endings(visit.state, "band", work.Priority.IDLE)
        stops = [[ending.lr, ending.outcome, COLOURS[ending.outcome]] for ending in endings]
        return {"name": name, "stops": stops, "isWhole": not missing}

    return await run_in_threadpool(look)


async def _detail(visit: Visit) -> Json | None:
    def look() -> Json | None:
        with visit.state.lock:
            showing = Stage(visit.view, visit.state).showing
        if showing is None:
            return None
        return visit.view.detail(showing, visit.message.values, visit.message.update)

    return await run_in_threadpool(look)


async def _settled(request: work.Request[Any], seconds: float) -> None:
    if not request.settled.done():
        await asyncio.wait([asyncio.wrap_future(request.settled)], timeout=seconds)
