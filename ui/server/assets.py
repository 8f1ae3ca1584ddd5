"""The files that never change while the app runs: compressed once, and kept by browsers."""

import asyncio
import gzip
import re
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from ui.charts.plotly_bundle import PLOTLY, trimmed_plotly
from ui.deployment import STATIC, asset_url

STREAMLIT_STATIC = Path(st.__file__).parent / "static"
PLOTLY_FILE = Path(str(PLOTLY))
HEADERS = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
# Not from `mimetypes`, which on Windows may call a script plain text; browsers then refuse it.
MEDIA_TYPES = {
    ".css": "text/css",
    ".gif": "image/gif",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
# Without this font of 140 kB, browsers slant the upright one.
ITALIC_FONT = re.compile(rb"@font-face\{[^}]*SourceSansVF-Italic[^}]*\}")

_threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix="assets")


@dataclass(frozen=True)
class Asset:
    media_type: str
    plain: bytes
    gzipped: bytes  # over plain HTTP, browsers accept nothing better


def asset_routes() -> list[BaseRoute]:
    _loading(PLOTLY_FILE)  # the slowest, so it is begun before anybody asks
    return [Route(asset_url("{path:path}"), _serve)]


async def _serve(request: Request) -> Response:
    file = _files().get(request.path_params["path"])
    if file is None:
        return Response(status_code=404)
    # Shielded, as others may be waiting for the same file when this request is dropped.
    asset = await asyncio.shield(asyncio.wrap_future(_loading(file)))
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(asset.plain, headers=HEADERS, media_type=asset.media_type)
    headers = HEADERS | {"Content-Encoding": "gzip"}
    return Response(asset.gzipped, headers=headers, media_type=asset.media_type)


@cache
def _files() -> dict[str, Path]:
    """Every file that may be asked for, by its path in the URL."""
    files = {"plotly.min.js": PLOTLY_FILE}
    for name, folder in (("static", STATIC), ("streamlit", STREAMLIT_STATIC / "static")):
        for file in folder.rglob("*.*"):
            path = f"{name}/{file.relative_to(folder).as_posix()}"
            # Around New Year, Streamlit's sign of being busy is 100 kB of fireworks.
            files[path] = STATIC / "icon.svg" if file.name.startswith("fireworks.") else file
    return files


@cache
def _loading(file: Path) -> Future[Asset]:
    return _threads.submit(_load, file)


def _load(file: Path) -> Asset:
    plain = trimmed_plotly().encode() if file == PLOTLY_FILE else file.read_bytes()
    if file.suffix == ".css":
        plain = ITALIC_FONT.sub(b"", plain)
    media_type = MEDIA_TYPES.get(file.suffix, "application/octet-stream")
    return Asset(media_type, plain, gzip.compress(plain, compresslevel=7))
