"""Addresses of the app, for the command, which needs them before Streamlit is loaded."""

import os
from urllib.parse import urlencode


def prefixed(path: str) -> str:
    prefix = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
    return f"/{prefix}/{path}" if prefix else f"/{path}"


def home_link(host: str, port: int) -> str:
    link = f"http://{host}:{port}{prefixed('')}"
    code = os.environ.get("DESCENT_LAB_JOIN_CODE")
    return f"{link}?{urlencode({'join': code})}" if code else link


def teachers_link(port: int, key: str) -> str:
    """The home page, in a tab that is the teacher's from then on."""
    return f"http://localhost:{port}{prefixed('')}?{urlencode({'key': key})}"
