"""A simulated student, who speaks to the real websocket and routes as a browser does."""

import asyncio
import json
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

import aiohttp
import httpx
import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

MOST_STOPS_PASSED = 8
SECONDS_BETWEEN_POLLS = 0.25


class Student:
    def __init__(
        self, socket: ClientConnection, http: httpx.AsyncClient, routes: aiohttp.ClientSession
    ) -> None:
        self.socket, self.http = socket, http
        self._routes = routes  # httpx would spend more on a frame than the server does
        self.page = self.query = self.presence = self.route = ""
        self.widgets: dict[str, str] = {}  # label → id
        self.text = ""  # of the page's Markdown, alerts and tables
        self.stage: dict[str, Any] = {}
        self.charts = 0  # outside the stage
        self._drawn: dict[str, Any] = {}
        self._session = ""

    @property
    def results(self) -> dict[str, str]:
        return dict(self.stage["results"])

    async def open(self, page: str, query: str = "") -> float:
        """The seconds until the page has its result, if it computes one by itself."""
        self.page, self.query, self.stage, began = page, query, {}, time.perf_counter()
        await self.rerun()
        while self.stage.get("progress"):
            await self.send()
        return time.perf_counter() - began

    async def rerun(self, *changes: WidgetState) -> float:
        """The seconds until the whole page has arrived."""
        request = BackMsg()
        request.rerun_script.page_name = self.page
        request.rerun_script.query_string = self.query
        request.rerun_script.widget_states.widgets.extend(changes)
        began, self.text, self.charts = time.perf_counter(), "", 0
        await self.socket.send(request.SerializeToString())
        while True:
            message = await self._receive()
            if message.HasField("script_finished"):
                if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    return time.perf_counter() - began
            elif message.HasField("new_session"):
                self._session = message.new_session.initialize.session_id
            elif message.delta.add_block.tab_container.id:
                self.widgets["tabs"] = message.delta.add_block.tab_container.id
            if kind := message.delta.new_element.WhichOneof("type"):
                self._take(kind, getattr(message.delta.new_element, kind))

    async def _receive(self) -> ForwardMsg:
        message: ForwardMsg = ForwardMsg.FromString(await self.socket.recv(decode=False))
        return message

    def _take(self, kind: str, element: Any) -> None:
        if kind == "exception":
            raise RuntimeError(f"{self.page}?{self.query} failed: {element.message}")
        if kind in ("button", "radio", "text_input", "text_area"):
            self.widgets[element.label] = element.id
        elif kind == "file_uploader":
            self.widgets["upload"] = element.id
        elif kind in ("markdown", "alert"):
            self.text += element.body.replace("\\", "") + "\n"
        elif kind == "bidi_component":
            data = json.loads(element.json)
            if data["script"].endswith("/presence.js"):
                self.presence = json.loads(data["content"])["url"]
            elif data["script"].endswith("/stage.js"):
                content = json.loads(data["content"])
                self.route, self.stage = content["route"], content["stage"]
                self._drawn = self.stage
            elif data["script"].endswith("/table.js"):
                self.text += data["content"]
            elif data["script"].endswith("/chart.js"):
                self.charts += 1

    async def fill(self, label: str, text: str) -> float:
        return await self.rerun(WidgetState(id=self.widgets[label], string_value=text))

    async def open_tab(self, label: str) -> float:
        return await self.fill("tabs", label)

    async def upload(self, name: str, content: bytes) -> float:
        """The seconds until the page has come back with the table, or with a refusal."""
        began, request = time.perf_counter(), BackMsg()
        request.file_urls_request.session_id = self._session
        request.file_urls_request.file_names.append(name)
        await self.socket.send(request.SerializeToString())
        while not (message := await self._receive()).HasField("file_urls_response"):
            pass
        [urls] = message.file_urls_response.file_urls
        await self.http.get("/_stcore/health")  # it sets the cookie that an upload must repeat
        token = {"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"]}
        response = await self.http.put(urls.upload_url, files={name: content}, headers=token)
        response.raise_for_status()
        chosen = WidgetState(id=self.widgets["upload"])
        chosen.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(content), file_id=urls.file_id, file_urls=urls
        )
        await self.rerun(chosen)
        return time.perf_counter() - began

    async def run_task(self, prediction: str | None = None) -> None:
        pressed = [WidgetState(id=self.widgets["Run it"], trigger_value=True)]
        if prediction:
            await self.fill("Your prediction", prediction)
            pressed.append(WidgetState(id=self.widgets["Your prediction"], string_value=prediction))
        await self.rerun(*pressed)

    async def post(self, name: str, **message: Any) -> Any:
        try:
            async with self._routes.post(f"{self.route}/{name}", json=message) as response:
                response.raise_for_status()
                return orjson.loads(await response.read())
        except aiohttp.ClientConnectionError as error:
            raise ConnectionError from error

    async def send(self, **message: Any) -> None:
        """A message to the stage. Without one, it is a poll."""
        known = {} if message else {"knownChart": self.stage.get("chartName", "")}
        self.stage = await self.post("stage", **known, **message)

    async def poll(self) -> None:
        await asyncio.sleep(SECONDS_BETWEEN_POLLS)
        await self.send()

    async def catch_up(self) -> None:
        """Have the rest of the page drawn again, if the browser would."""
        stage, drawn = self.stage, self._drawn
        if stage["page"] != drawn["page"] or (
            drawn["pageShowsRun"] and stage["run"] != drawn["run"]
        ):
            await self.rerun()

    async def slide(self, name: str, path: Sequence[float]) -> bool:
        """One frame of a drag along `path`. False if the server had none to give."""
        *passed, values = [{name: str(value)} for value in path[-1 - MOST_STOPS_PASSED :]]
        return bool(await self.post("preview", values=values, passed=passed, isDrag=True))

    async def release(self, **values: float) -> float:
        """The seconds until the result is there and the page has been drawn around it."""
        began = time.perf_counter()
        await self.send(values=_as_text(values), isDrag=True)
        while self.stage.get("progress") and self.stage["followsHand"]:
            await self.send()
        await self.catch_up()
        return time.perf_counter() - began

    async def train(self) -> tuple[float, float]:
        """The seconds from pressing Train to the first point, and to the result."""
        began, first_point = time.perf_counter(), 0.0
        await self.send(press="Train")
        while self.stage["progress"]:
            if self.stage["progress"]["share"] and not first_point:
                first_point = time.perf_counter() - began
            await self.poll()
        assert self.results["Verdict"] != "–", self.stage["sentence"]
        return first_point, time.perf_counter() - began


def _as_text(values: dict[str, float]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items()}


@asynccontextmanager
async def student(
    url: str, cookies: dict[str, str] | None = None, enter: str = ""
) -> AsyncIterator[Student]:
    """`cookies` are those of an earlier visit, and `enter` a query with a join code or a key."""
    address = urlsplit(url)
    options: dict[str, Any] = {"trust_env": False, "verify": False, "timeout": 120}
    base = f"http://{address.netloc}"
    async with httpx.AsyncClient(base_url=base, cookies=cookies, **options) as http:
        await http.get(f"{address.path}/?{enter}", follow_redirects=True)
        stream = f"ws://{address.netloc}{address.path}/_stcore/stream?tab={secrets.token_hex(16)}"
        headers = {"Cookie": "; ".join(f"{c.name}={c.value}" for c in http.cookies.jar)}
        pool = aiohttp.TCPConnector(keepalive_timeout=2)  # before the server hangs up
        async with (
            aiohttp.ClientSession(base, connector=pool, headers=headers) as routes,
            connect(
                stream,
                subprotocols=[Subprotocol("streamlit")],
                additional_headers=headers,
                max_size=None,
                proxy=None,
                ping_interval=None,
                open_timeout=120,
            ) as socket,
        ):
            pupil = Student(socket, http, routes)
            try:
                yield pupil
            finally:  # also if it was cancelled, or its work would go on without it
                if pupil.presence:
                    await http.post(f"{pupil.presence}?leaving")
