"""The container's health check: it fails unless the app answers."""

import os
from http.client import HTTPConnection

prefix = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
connection = HTTPConnection(
    "127.0.0.1", int(os.environ.get("STREAMLIT_SERVER_PORT", "8501")), timeout=5
)
connection.request("GET", f"/{prefix}/_stcore/health".replace("//", "/"))
raise SystemExit(connection.getresponse().status != 200)
