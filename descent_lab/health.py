"""Whether the app answers. Run as a program, it is the container's health check."""

import os
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from descent_lab.links import prefixed


def answers(port: int) -> bool:
    with closing(HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
        try:
            connection.request("GET", prefixed("_stcore/health"))
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False


if __name__ == "__main__":
    raise SystemExit(0 if answers(int(os.environ.get("STREAMLIT_SERVER_PORT", "8501"))) else 1)
