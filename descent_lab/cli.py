"""Starts the app from any folder."""

import argparse
from pathlib import Path

from streamlit.web import cli as streamlit

PACKAGE = Path(__file__).parent
# A wheel holds the app inside this package; a clone has it beside it.
APP = PACKAGE / "app.py" if (PACKAGE / "core").is_dir() else PACKAGE.parent / "app.py"


def main() -> None:
    parser = argparse.ArgumentParser(prog="descent-lab", description="Start Descent Lab.")
    parser.add_argument("--port", type=_port, help="default: 8501, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    arguments = parser.parse_args()

    options = ["--server.headless=true"] if arguments.no_browser else []
    if arguments.port:
        options.append(f"--server.port={arguments.port}")
    streamlit.main(["run", str(APP), *options], prog_name="descent-lab")


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError("must be a whole number from 1 to 65535")
    return int(text)
