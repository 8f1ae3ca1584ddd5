"""Where this copy of the app is served: its paths, its addresses and its join code."""

import hashlib
import os
from collections.abc import Mapping
from functools import cache
from hmac import compare_digest
from importlib.metadata import version
from pathlib import Path

import streamlit as st

from classroom.keys import teacher_ticket

STATIC = Path(__file__).parent / "static"
VISITOR_COOKIE = "descent_visitor"
TAB_HEADER = "x-descent-tab"
LINK_HEADER = "x-descent-link"


def prefixed(path: str) -> str:
    """The path under the prefix that a proxy may have put in front of the app."""
    prefix = st.get_option("server.baseUrlPath").strip("/")
    return f"/{prefix}/{path}" if prefix else f"/{path}"


def url(path: str) -> str:
    """The path of one of the app's own routes."""
    return prefixed(f"lab/{path}")


def asset_url(path: str) -> str:
    """It changes whenever the content may have, so a browser keeps what it fetched for good."""
    return url(f"assets/{_assets_version()}/{path}")


def script_url(name: str) -> str:
    return asset_url(f"static/{name}.js")


def join_code() -> str:
    return os.environ.get("DESCENT_LAB_JOIN_CODE", "")


def teacher_cookie() -> str:
    """Browsers share cookies between ports, so each store names its own."""
    return f"teacher_{hashlib.sha256(teacher_ticket().encode()).hexdigest()[:6]}"


def is_teacher(cookies: Mapping[str, str]) -> bool:
    """Behind a proxy every request comes from this machine, so only the key can tell."""
    return compare_digest(
        str(cookies.get(teacher_cookie(), "")).encode(), teacher_ticket().encode()
    )


def addresses() -> list[str]:
    """Each host:port that the join link could name, best first. Only a classroom has any."""
    return os.environ.get("DESCENT_LAB_ADDRESSES", "").split()


@cache
def _assets_version() -> str:
    digest = hashlib.sha256(f"{version('streamlit')} {version('plotly')}".encode())
    # The server's code counts too, as it decides which parts of Plotly are sent.
    for file in sorted([*STATIC.rglob("*"), *STATIC.with_name("server").glob("*.py")]):
        if file.is_file():
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:12]
