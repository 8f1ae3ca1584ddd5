"""What static/connection.js sends to a stage's routes."""

from typing import Annotated

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request

MOST_BYTES = 100_000


class Message(msgspec.Struct, frozen=True, rename="camel"):
    known_chart: str = ""  # which need not be sent again
    update: Annotated[int, msgspec.Meta(ge=0)] | None = None  # on screen, within the run
    values: dict[str, str] = {}  # of settings, written as in a link
    is_drag: bool = False  # or else the values were typed
    drag: int = 0  # tells one drag from the next
    passed: Annotated[list[dict[str, str]], msgspec.Meta(max_length=8)] = []  # on the way there
    press: str = ""  # a button's label
    link: str | None = None  # where Back or Forward has led
    stops_steering: bool = False

    @property
    def asks_for_something(self) -> bool:
        return bool(self.values or self.press or self.stops_steering) or self.link is not None


async def read_message(request: Request) -> Message:
    length = request.headers.get("content-length", "")
    if not length.isdecimal() or int(length) > MOST_BYTES:
        raise HTTPException(413)
    try:
        return msgspec.json.decode(await request.body(), type=Message)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise HTTPException(400, str(error)) from None
