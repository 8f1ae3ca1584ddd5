"""Decides which requests reach the app: this machine's own, or those of people who have joined."""

import hashlib
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

import streamlit as st
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ui.deployment import join_code, prefixed

REFUSAL = """<!doctype html><html lang="en"><title>Descent Lab</title>
<meta name="viewport" content="width=device-width"><body style="font: 1.3rem sans-serif">
<p>{}</p><p>{}</p>"""
RESTARTED = "If your teacher has restarted the app, its join link and QR code are new."
NOT_JOINED = REFUSAL.format(
    "Open your teacher's join link first, or scan its QR code. Then this link will work.", RESTARTED
)
WRONG_CODE = REFUSAL.format(
    "The join code in this link is wrong. Check it letter by letter, or scan the QR code.",
    RESTARTED,
)
WRONG_HOST = REFUSAL.format(
    "Descent Lab was started without a join code, so open it as localhost.",
    "To use another name, start it with --classroom, or set DESCENT_LAB_JOIN_CODE.",
)


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.ticket = _ticket(join_code()) if join_code() else ""
        # Browsers share cookies between ports, so each classroom names its own.
        self.cookie = f"joined_{self.ticket[:6]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            request = HTTPConnection(scope)
            # Streamlit refuses other sites too, but only after asking the internet for our address.
            if _from_another_site(request) or not self._admits(request):
                await send({"type": "websocket.close", "code": 1008})
                return
        elif scope["type"] == "http" and (answer := self._answer(HTTPConnection(scope))):
            await answer(scope, receive, send)
            return
        await self.app(scope, receive, send)

    def _admits(self, request: HTTPConnection) -> bool:
        if not self.ticket:
            return _names_this_machine(request.headers.get("host", ""))
        shown = request.cookies.get(self.cookie, "")
        return compare_digest(shown.encode(), self.ticket.encode())

    def _answer(self, request: HTTPConnection) -> Response | None:
        """A refusal, a redirect that takes the code out of the address, or None to go on."""
        path, code = request.scope["path"], request.query_params.get("join")
        joins = code is not None and compare_digest(_ticket(code), self.ticket)
        if not (joins or self._admits(request)):
            if not self.ticket:
                return HTMLResponse(WRONG_HOST, status_code=403)
            if path != prefixed("_stcore/health"):
                return HTMLResponse(WRONG_CODE if code else NOT_JOINED, status_code=403)
        if code is None:
            return None
        rest = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "join"])
        target = "/" + path.lstrip("/")
        response = RedirectResponse(f"{target}?{rest}" if rest else target)
        if joins:
            response.set_cookie(self.cookie, self.ticket, max_age=86_400, httponly=True)
        return response


def _ticket(code: str) -> str:
    return hashlib.sha256(code.casefold().encode()).hexdigest()


def _from_another_site(request: HTTPConnection) -> bool:
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")


def _names_this_machine(host: str) -> bool:
    """Any site can point its own name at 127.0.0.1, and its pages could then use the app."""
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
        if name == "localhost" or name.endswith(".localhost"):
            return True
        address = ip_address(name)
    except ValueError:
        return False
    # No site can pose as a number, so an app that listens more widely, as in Docker, takes any.
    listens_widely = st.get_option("server.address") not in ("127.0.0.1", "::1", "localhost")
    return address.is_loopback or listens_widely
