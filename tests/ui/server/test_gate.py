import pytest
import streamlit as st
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import WebSocketRoute
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from ui.server.gate import Gate
from ui.server.identity import TabHeader
from ui.server.index import index_routes


async def echo_tab(websocket):
    await websocket.accept()
    await websocket.send_text(websocket.headers.get("x-descent-tab", "none"))


def client():
    routes = [WebSocketRoute("/stream", echo_tab), *index_routes()]
    app = Starlette(routes=routes, middleware=[Middleware(Gate), Middleware(TabHeader)])
    return TestClient(app, base_url="http://localhost")


def is_served(browser, host):
    status = browser.get("/iris", headers={"host": host}).status_code
    try:
        with browser.websocket_connect("ws://localhost/stream", headers={"host": host}):
            assert status == 200
            return True
    except WebSocketDisconnect:
        assert status == 403
        return False


@pytest.mark.parametrize(
    "host", ["localhost:8501", "LocalHost.", "lab.localhost", "127.0.0.1:1", "127.8.8.8", "[::1]:8"]
)
def test_this_machines_names_are_served(host):
    assert is_served(client(), host)


@pytest.mark.parametrize(
    "host", ["site.test", "localhost.site.test", "127.0.0.1.site.test", "10.0.0.2", "[", ""]
)
def test_other_names_are_refused(host):
    assert not is_served(client(), host)


def test_an_app_that_listens_everywhere_takes_numbers_but_still_no_names(monkeypatch):
    options = {"server.address": "0.0.0.0", "server.baseUrlPath": ""}
    monkeypatch.setattr(st, "get_option", options.get)
    assert is_served(client(), "172.17.0.2:8501")
    assert not is_served(client(), "site.test")


def test_a_join_code_in_any_letter_case_opens_any_name(monkeypatch):
    monkeypatch.setenv("DESCENT_LAB_JOIN_CODE", "Room7b")
    browser = client()
    assert not is_served(browser, "localhost")
    assert browser.get("/?join=room7c").status_code == 403
    assert browser.get("/iris?join=rOOM7B&lr=1").url == "http://localhost/iris?lr=1"
    browser.headers["cookie"] = "; ".join(map("=".join, browser.cookies.items()))
    assert is_served(browser, "lab.school.test")


def test_each_visitor_gets_one_cookie_for_a_year():
    browser = client()
    cookie, *attributes = browser.get("/mnist").headers["set-cookie"].split("; ")
    assert set(attributes) == {"HttpOnly", "Max-Age=31536000", "Path=/", "SameSite=lax"}
    assert "set-cookie" not in browser.get("/").headers
    assert cookie.startswith("descent_visitor=")
    assert cookie not in client().get("/").headers["set-cookie"]


@pytest.mark.parametrize(("tab", "header"), [("ab" * 16, "ab" * 16), ("a%0Ab", "none")])
def test_only_a_well_formed_tab_id_becomes_a_header(tab, header):
    with client().websocket_connect(f"ws://localhost/stream?tab={tab}") as websocket:
        assert websocket.receive_text() == header
