"""A simulated student, who speaks to the real websocket and routes as a browser does."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import httpx
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from scripts.harness import Server

SECONDS_BETWEEN_POLLS = 0.25


class Student:
    def __init__(self, socket: ClientConnection, http: httpx.AsyncClient) -> None:
        self.socket, self.http = socket, http
        self.page = self.query = self.presence = ""
        self.widgets: dict[str, str] = {}  # label → id
        self.status: dict[str, Any] | None = None
        self.results: dict[str, str] = {}

    async def open(self, page: str, query: str = "") -> None:
        self.page, self.query = page, query
        await self.rerun()

    async def rerun(self, *changes: WidgetState) -> float:
        """The seconds until the whole page has arrived."""
        request = BackMsg()
        request.rerun_script.page_name = self.page
        request.rerun_script.query_string = self.query
        request.rerun_script.widget_states.widgets.extend(changes)
        began = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            if message.HasField("script_finished"):
                return time.perf_counter() - began
            if message.HasField("page_info_changed"):
                self.query = message.page_info_changed.query_string
            elif kind := message.delta.new_element.WhichOneof("type"):
                self._take(kind, getattr(message.delta.new_element, kind))

    def _take(self, kind: str, element: Any) -> None:
        if kind == "exception":
            raise RuntimeError(f"{self.page}?{self.query} failed: {element.message}")
        if kind in ("button", "number_input"):
            self.widgets[element.label] = element.id
        elif kind == "metric":
            self.results[element.label] = element.body
        elif kind == "bidi_component":
            data = json.loads(element.json)
            if data["script"].endswith("presence.js"):
                self.presence = json.loads(data["content"])["url"]
            else:
                live = '"status"' in data["content"]
                self.status = json.loads(data["content"])["status"] if live else None

    async def set_rate(self, lr: float) -> float:
        """Through the slider's own box, since its stops would soon all be cached."""
        box = self.widgets["Learning rate, exact value"]
        return await self.rerun(WidgetState(id=box, double_value=lr))

    async def press_train(self) -> None:
        await self.rerun(WidgetState(id=self.widgets["Train"], trigger_value=True))

    async def train(self) -> tuple[float, float]:
        """The seconds from pressing Train to the first point, and to the result."""
        began, first_point = time.perf_counter(), 0.0
        await self.press_train()
        while self.status:
            await asyncio.sleep(SECONDS_BETWEEN_POLLS)
            status = (await self.http.get(self.status["url"])).json()["status"]
            if status["share"] and not first_point:
                first_point = time.perf_counter() - began
            if status["phase"] != self.status["phase"]:
                await self.rerun()
        assert self.results["Verdict"] != "–"
        return first_point, time.perf_counter() - began


@asynccontextmanager
async def student(server: Server) -> AsyncIterator[Student]:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    options: dict[str, Any] = {"max_size": None, "proxy": None, "ping_interval": None}
    async with (
        connect(address, subprotocols=[Subprotocol("streamlit")], **options) as socket,
        httpx.AsyncClient(base_url=server.url, trust_env=False, verify=False, timeout=60) as http,
    ):
        pupil = Student(socket, http)
        yield pupil
        await http.post(f"{pupil.presence}?leaving")
