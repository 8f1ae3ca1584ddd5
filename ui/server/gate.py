"""Decides which requests reach the app: this machine's own, or those of people who have joined."""

import asyncio
import hashlib
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

import streamlit as st
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from classroom.guesses import TOO_MANY, Guesses
from classroom.keys import teacher_key, teacher_ticket
from ui.deployment import is_teacher, join_code, prefixed, teacher_cookie

REFUSAL = """<!doctype html><html lang="en"><title>Descent Lab</title>
<meta name="viewport" content="width=device-width"><body style="font: 1.3rem sans-serif">
<p>{}</p><p>{}</p>"""
ASK = "Your teacher has both on the home page."
NOT_JOINED = REFUSAL.format(
    "Open your teacher's join link first, or scan its QR code. Then this link will work.", ASK
)
WRONG_CODE = REFUSAL.format(
    "The join code in this link is wrong. Check it letter by letter, or scan the QR code.",
    ASK,
)
WRONG_HOST = REFUSAL.format(
    "Descent Lab was started without a join code, so open it as localhost.",
    "To use another name, start it with --classroom, or set DESCENT_LAB_JOIN_CODE.",
)
WRONG_KEY = REFUSAL.format(
    "The teacher's key in this link is wrong.", "The terminal that started the app shows the link."
)
SECONDS_FOR_A_WRONG_KEY = 0.5
SECONDS_ADMITTED = 180 * 24 * 3600  # a term, with its homework


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.ticket = _ticket(join_code()) if join_code() else ""
        # Browsers share cookies between ports, so each classroom names its own.
        self.cookie = f"joined_{self.ticket[:6]}"
        self.guesses = Guesses()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            request = HTTPConnection(scope)
            # Streamlit refuses other sites too, but only after asking the internet for our address.
            if _from_another_site(request) or not self._admits(request):
                await send({"type": "websocket.close", "code": 1008})
                return
        elif scope["type"] == "http" and (answer := await self._answer(HTTPConnection(scope))):
            await answer(scope, receive, send)
            return
        await self.app(scope, receive, send)

    def _admits(self, request: HTTPConnection) -> bool:
        if not self.ticket:
            return _names_this_machine(request.headers.get("host", ""))
        shown = request.cookies.get(self.cookie, "")
        return compare_digest(shown.encode(), self.ticket.encode()) or is_teacher(request.cookies)

    async def _answer(self, request: HTTPConnection) -> Response | None:
        """A refusal, a redirect that takes a code or a key out of the address, or None to go on."""
        path, code = request.scope["path"], request.query_params.get("join")
        joins = code is not None and compare_digest(_ticket(code), self.ticket)
        if "key" in request.query_params and (self.ticket or self._admits(request)):
            return await self._exchange_key(request)
        if not (joins or self._admits(request)):
            if not self.ticket:
                return HTMLResponse(WRONG_HOST, status_code=403)
            if path != prefixed("_stcore/health"):
                return HTMLResponse(WRONG_CODE if code else NOT_JOINED, status_code=403)
        if code is None:
            return None
        response = _redirect_without_secrets(request)
        if joins:
            response.set_cookie(self.cookie, self.ticket, max_age=SECONDS_ADMITTED, httponly=True)
        return response

    async def _exchange_key(self, request: HTTPConnection) -> Response:
        address = request.client.host if request.client else ""
        if not is_teacher(request.cookies):
            if not self.guesses.allow(address):
                return HTMLResponse(REFUSAL.format(TOO_MANY, ""), status_code=429)
            if not compare_digest(request.query_params["key"].encode(), teacher_key().encode()):
                await asyncio.sleep(SECONDS_FOR_A_WRONG_KEY)
                return HTMLResponse(WRONG_KEY, status_code=403)
            self.guesses.was_right(address)
        response = _redirect_without_secrets(request)
        response.set_cookie(teacher_cookie(), teacher_ticket(), SECONDS_ADMITTED, httponly=True)
        return response


def _redirect_without_secrets(request: HTTPConnection) -> Response:
    pairs = request.query_params.multi_items()
    rest = urlencode([pair for pair in pairs if pair[0] not in ("join", "key")])
    target = "/" + request.scope["path"].lstrip("/")
    return RedirectResponse(f"{target}?{rest}" if rest else target)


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
