"""Starts the real app and a browser, for tests, benchmarks and the README's recording."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import httpx
import psutil
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parent.parent
LAUNCH = (sys.executable, "-m", "descent_lab")
# The browser's own toolbar costs a second for each tab. This list replaces Playwright's.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,"
    "PreloadTopChromeWebUI,AimEnabled,OptimizationHints,MediaRouter,PaintHolding,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,NetworkTimeServiceQuerying,PreconnectToSearch"
)


class NoBrowserError(Exception):
    pass


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    port: int
    url: str

    def workers(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def serve(
    command: Sequence[str] = LAUNCH,
    folder: Path = ROOT,
    environment: Mapping[str, str] | None = None,
    prefix: str = "",
    output: IO[bytes] | int = subprocess.DEVNULL,
    port: int = 0,
) -> Iterator[Server]:
    port, data = port or free_port(), tempfile.TemporaryDirectory()
    own = {"STREAMLIT_SERVER_BASE_URL_PATH": prefix, "DESCENT_LAB_DATA_DIR": data.name}
    process = subprocess.Popen(
        [*command, "--no-browser", "--port", str(port)],
        cwd=folder,
        env={**os.environ, **own, **(environment or {})},
        stdout=output,
    )
    try:
        server = Server(process, port, f"http://127.0.0.1:{port}/{prefix}".rstrip("/"))
        wait_for(f"{server.url}/_stcore/health")
        yield server
    finally:
        process.kill()
        process.wait()
        data.cleanup()


def wait_for(url: str) -> None:
    with httpx.Client(trust_env=False) as client:
        for _ in range(1200):
            with suppress(httpx.TransportError):
                if client.get(url).is_success:
                    return
            time.sleep(0.05)
    raise TimeoutError(f"{url} did not answer")


@contextmanager
def chromium(*options: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        candidates = ["chromium", "chromium-browser", "google-chrome"]
        found = filter(None, map(shutil.which, [*candidates, playwright.chromium.executable_path]))
        path = next(found, None)
        if path is None:
            raise NoBrowserError(
                "No Chromium: install it, or run `.venv/bin/playwright install chromium`"
            )
        arguments = ["--enable-unsafe-swiftshader", f"--disable-features={UNWANTED}", *options]
        yield playwright.chromium.launch(executable_path=path, args=arguments)
