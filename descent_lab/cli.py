"""Starts the app from any folder, for this machine alone or for a classroom."""

import gc
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from descent_lab.health import answers
from descent_lab.joining import open_classroom
from descent_lab.links import home_link, teachers_link
from descent_lab.options import read_options
from descent_lab.sockets import send_without_delay

PACKAGE = Path(__file__).parent
# A wheel holds the app inside this package; a clone has it beside it.
APP = PACKAGE / "app.py" if (PACKAGE / "core").is_dir() else PACKAGE.parent / "app.py"
DEFAULT_PORT = 8501


def main() -> None:
    options = read_options()
    sys.path.insert(0, str(APP.parent))  # where the app's own packages are
    from classroom.keys import lasting_join_code, teacher_key
    from jobs.pool import shared_pool

    flags = ["--server.headless=true", "--logger.hideWelcomeMessage=true"]
    if options.classroom:
        port = _first_free([options.port or DEFAULT_PORT], hosts=["127.0.0.1", "0.0.0.0"])
        open_classroom(port, options.address, lasting_join_code())
        flags.append("--server.address=0.0.0.0")
    else:
        ports = [options.port] if options.port else range(DEFAULT_PORT, DEFAULT_PORT + 100)
        port = _first_free(ports, hosts=["127.0.0.1"])

    print(
        f"On this machine: {home_link('localhost', port)}\nPress Ctrl+C to stop Descent Lab.",
        flush=True,
    )
    if not options.no_browser:
        threading.Thread(
            target=_browse_when_ready, args=(port, teachers_link(port, teacher_key())), daemon=True
        ).start()

    shared_pool()  # so the workers import PyTorch while the server does, rather than after it
    gc.disable()  # until app.py has imported everything: collecting meanwhile only takes time
    from streamlit.web import cli as streamlit  # slow, so --help and errors do not wait for it

    send_without_delay()
    streamlit.main(["run", str(APP), f"--server.port={port}", *flags], prog_name="descent-lab")


def _first_free(ports: Sequence[int], hosts: list[str]) -> int:
    """Checked first, or the printed link and the new tab would lead to another program."""
    for port in ports:
        try:
            for host in hosts:
                socket.create_server((host, port)).close()
        except OSError as error:
            reason = error.strerror
        else:
            return port
    sys.exit(f"Port {ports[0]} cannot be used: {reason}. Choose another with --port.")


def _browse_when_ready(port: int, link: str) -> None:
    while not answers(port):
        time.sleep(0.05)
    webbrowser.open(link)
