"""Starts the app from any folder, for this machine alone or for a classroom."""

import argparse
import os
import secrets
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

import segno
from streamlit.web import cli as streamlit

from descent_lab.network import local_addresses

PACKAGE = Path(__file__).parent
# A wheel holds the app inside this package; a clone has it beside it.
APP = PACKAGE / "app.py" if (PACKAGE / "core").is_dir() else PACKAGE.parent / "app.py"
EASY_TO_TYPE = "abcdefghjkmnpqrstuvwxyz23456789"


def main() -> None:
    parser = argparse.ArgumentParser(prog="descent-lab", description="Start Descent Lab.")
    parser.add_argument("--port", type=_port, help="default: 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--classroom", action="store_true", help="let in whoever on the network has the join link"
    )
    arguments = parser.parse_args()

    port, options = arguments.port, []
    if arguments.classroom:
        port = port or 8501
        _require_free(port)
        own_link = _open_classroom(port)
        options += ["--server.address=0.0.0.0", "--logger.hideWelcomeMessage=true"]
        if not arguments.no_browser:
            threading.Thread(target=_browse, args=(port, own_link), daemon=True).start()
    if arguments.no_browser or arguments.classroom:
        options.append("--server.headless=true")
    if port:
        options.append(f"--server.port={port}")
    streamlit.main(["run", str(APP), *options], prog_name="descent-lab")


def _require_free(port: int) -> None:
    """Checked first, or a join link that leads nowhere would be printed."""
    try:
        socket.create_server(("", port)).close()
    except OSError as error:
        sys.exit(f"Port {port} cannot be used: {error.strerror}. Choose another with --port.")


def _open_classroom(port: int) -> str:
    """Show the join link, tell the app about it, and return the teacher's own."""
    code = os.environ.get("DESCENT_LAB_JOIN_CODE") or "".join(
        secrets.choice(EASY_TO_TYPE) for _ in range(10)
    )
    os.environ["DESCENT_LAB_JOIN_CODE"] = code
    prefix = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")

    def link(host: str) -> str:
        return f"http://{host}:{port}/{prefix}?{urlencode({'join': code})}"

    addresses = local_addresses()
    if addresses:
        os.environ["DESCENT_LAB_HOST"] = f"{addresses[0]}:{port}"
        print(f"\nStudents join at {link(addresses[0])}\n")
        segno.make_qr(link(addresses[0])).terminal(compact=sys.stdout.encoding.lower() == "utf-8")
        for address in addresses[1:]:
            print(f"On this machine's other network: {link(address)}")
    else:
        print("This machine is on no network, so nobody can join. Connect it and start again.")
    print(f"On this machine: {link('localhost')}", flush=True)
    return link("localhost")


def _browse(port: int, link: str) -> None:
    for _ in range(600):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            webbrowser.open(link)
            return
        time.sleep(0.1)


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError("must be a whole number from 1 to 65535")
    return int(text)
