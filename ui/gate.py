"""Decides which requests reach the app: in a classroom, only those of people who have joined."""

import hashlib
import os
from hmac import compare_digest
from urllib.parse import urlencode, urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ui.routes import prefixed

REFUSAL = """<!doctype html><html lang="en"><title>Descent Lab</title>
<meta name="viewport" content="width=device-width"><body style="font: 1.3rem sans-serif">
<p>{}</p><p>If your teacher has restarted the app, its join link and QR code are new.</p>"""
NOT_JOINED = "Open your teacher's join link first, or scan its QR code. Then this link will work."
WRONG_CODE = "The join code in this link is wrong. Check it letter by letter, or scan the QR code."


def join_code() -> str:
    return os.environ.get("DESCENT_LAB_JOIN_CODE", "")


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.ticket = join_code() and _ticket(join_code())
        # Browsers share cookies between ports, so each classroom names its own.
        self.cookie = f"joined_{self.ticket[:6]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            request = HTTPConnection(scope)
            # Streamlit refuses other sites too, but only after asking the internet for our address.
            if _from_another_site(request) or not self._has_joined(request):
                await send({"type": "websocket.close", "code": 1008})
                return
        elif scope["type"] == "http" and (answer := self._answer(HTTPConnection(scope))):
            await answer(scope, receive, send)
            return
        await self.app(scope, receive, send)

    def _has_joined(self, request: HTTPConnection) -> bool:
        shown = request.cookies.get(self.cookie, "")
        return not self.ticket or compare_digest(shown.encode(), self.ticket.encode())

    def _answer(self, request: HTTPConnection) -> Response | None:
        path, code = request.scope["path"], request.query_params.get("join")
        joins = code is not None and compare_digest(_ticket(code), self.ticket)
        if not (joins or self._has_joined(request) or path == prefixed("_stcore/health")):
            return HTMLResponse(REFUSAL.format(WRONG_CODE if code else NOT_JOINED), status_code=403)
        if code is None:
            return None
        rest = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "join"])
        response = RedirectResponse(f"/{path.lstrip('/')}{'?' * bool(rest)}{rest}")
        if joins:
            response.set_cookie(self.cookie, self.ticket, max_age=86_400, httponly=True)
        return response


def _ticket(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


def _from_another_site(request: HTTPConnection) -> bool:
    origin = request.headers.get("origin")
    return origin is not None and urlsplit(origin).netloc != request.headers.get("host")
