"""A simulated student, who speaks to the real websocket and routes as a browser does."""

import asyncio
import json
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

import httpx
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

SECONDS_BETWEEN_POLLS = 0.25


class Student:
    def __init__(self, socket: ClientConnection, http: httpx.AsyncClient) -> None:
        self.socket, self.http = socket, http
        self.page = self.query = self.presence = self.route = ""
        self.widgets: dict[str, str] = {}  # label → id
        self.text = ""  # of the page's Markdown, alerts and tables
        self.stage: dict[str, Any] = {}
        self._drawn: dict[str, Any] = {}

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
        began, self.text = time.perf_counter(), ""
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            if message.HasField("script_finished"):
                return time.perf_counter() - began
            if kind := message.delta.new_element.WhichOneof("type"):
                self._take(kind, getattr(message.delta.new_element, kind))

    def _take(self, kind: str, element: Any) -> None:
        if kind == "exception":
            raise RuntimeError(f"{self.page}?{self.query} failed: {element.message}")
        if kind in ("button", "radio", "text_input", "text_area"):
            self.widgets[element.label] = element.id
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

    async def fill(self, label: str, text: str) -> float:
        return await self.rerun(WidgetState(id=self.widgets[label], string_value=text))

    async def run_task(self, prediction: str | None = None) -> None:
        pressed = [WidgetState(id=self.widgets["Run it"], trigger_value=True)]
        if prediction:
            await self.fill("Your prediction", prediction)
            pressed.append(WidgetState(id=self.widgets["Your prediction"], string_value=prediction))
        await self.rerun(*pressed)

    async def post(self, name: str, **message: Any) -> Any:
        response = await self.http.post(f"{self.route}/{name}", json=message)
        return response.raise_for_status().json()

    async def send(self, **message: Any) -> None:
        """A message to the stage. Without one, it is a poll."""
        known = {} if message else {"knownChart": self.stage.get("chartName", "")}
        self.stage = await self.post("stage", **known, **message)

    async def catch_up(self) -> None:
        """Have the rest of the page drawn again, if the browser would."""
        stage, drawn = self.stage, self._drawn
        if stage["page"] != drawn["page"] or (
            drawn["pageShowsRun"] and stage["run"] != drawn["run"]
        ):
            await self.rerun()

    async def slide(self, **values: float) -> bool:
        """One frame of a drag. False if the server had none to give."""
        return bool(await self.post("preview", values=_as_text(values), isDrag=True))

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
            await asyncio.sleep(SECONDS_BETWEEN_POLLS)
            await self.send()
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
        async with connect(
            stream,
            subprotocols=[Subprotocol("streamlit")],
            additional_headers={
                "Cookie": "; ".join(f"{c.name}={c.value}" for c in http.cookies.jar)
            },
            max_size=None,
            proxy=None,
            ping_interval=None,
            open_timeout=120,
        ) as socket:
            pupil = Student(socket, http)
            yield pupil
            if pupil.presence:
                await http.post(f"{pupil.presence}?leaving")
