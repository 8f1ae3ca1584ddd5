"""Tells visitors apart by a cookie, and a visitor's tabs by the id that static/boot.js gives."""

import re
import secrets

from starlette.datastructures import MutableHeaders, QueryParams
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ui.deployment import LINK_HEADER, TAB_HEADER, VISITOR_COOKIE, prefixed

RANDOM_ID = re.compile("[0-9a-f]{32}")
YEAR_IN_SECONDS = 365 * 24 * 3600


def identify_visitor(request: Request, response: Response) -> None:
    if not RANDOM_ID.fullmatch(request.cookies.get(VISITOR_COOKIE, "")):
        response.set_cookie(
            VISITOR_COOKIE,
            secrets.token_hex(16),
            max_age=YEAR_IN_SECONDS,
            path=prefixed(""),
            httponly=True,
            samesite="lax",
        )


class TabHeader:
    """A browser can add only a query to a websocket, and Streamlit shows a page only headers."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = MutableHeaders(scope=scope)
            del headers[TAB_HEADER]
            query = QueryParams(scope["query_string"])
            tab, link = query.get("tab", ""), query.get("link")
            if link is not None and link.isascii() and link.isprintable():
                headers[LINK_HEADER] = link
            if RANDOM_ID.fullmatch(tab):
                headers[TAB_HEADER] = tab
        await self.app(scope, receive, send)
