"""The HTML behind every page. It loads what Streamlit's own would, after our scripts."""

import re
from functools import cache

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from core.lessons.catalog import LESSONS
from ui.deployment import asset_url, prefixed, script_url
from ui.server.assets import STREAMLIT_STATIC
from ui.server.identity import identify_visitor

STREAMLIT_FILE_TAG = re.compile(r'<link[^>]*"\./static/[^>]*>|<script[^>]*"\./static/.*?</script>')
STYLE_TAG = '<link rel="stylesheet" href="{}">'
STYLES = ("page", "stage", "chart", "chain_rule", "slider", "lessons", "digits", "home")
# Our styles stand in the body, to come after those that Streamlit adds to the head.
# The style hides the last line of the menu, "Made with Streamlit", which no option removes.
INDEX = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Descent Lab</title>
<link rel="shortcut icon" href="{icon}">
<style>[data-testid=stMainMenuList] + div {{ display: none }}</style>
<script src="{boot}"></script>
<script src="{polyfills}"></script>
{streamlit}
{charts}
</head>
<body>
{styles}
<noscript>Descent Lab needs JavaScript. Turn it on and reload this page.</noscript>
<div id="root"></div>
</body>
</html>
"""


def index_routes() -> list[BaseRoute]:
    """They match any page's name, so they come after the app's other routes."""
    return [
        Route(prefixed("favicon.png"), _icon),  # Streamlit shows this one while a page loads
        Route(prefixed(""), _serve),
        Route(prefixed("{page}"), _serve),
    ]


async def _serve(request: Request) -> Response:
    is_lesson = request.path_params.get("page") in LESSONS
    response = HTMLResponse(_index(is_lesson), headers={"Cache-Control": "private, no-cache"})
    identify_visitor(request, response)
    return response


async def _icon(request: Request) -> Response:
    return RedirectResponse(asset_url("static/icon.svg"))


@cache
def _index(is_lesson: bool) -> str:
    original = (STREAMLIT_STATIC / "index.html").read_text(encoding="utf-8")
    tags = "\n".join(STREAMLIT_FILE_TAG.findall(original))
    # A lesson loads Plotly while it waits for the server. Other pages fetch it when they are idle.
    load_now = f'<script type="module" src="{script_url("early")}"></script>'
    fetch_later = f'<link rel="prefetch" href="{asset_url("plotly.min.js")}">'
    return INDEX.format(
        charts=load_now if is_lesson else fetch_later,
        icon=asset_url("static/icon.svg"),
        styles="\n".join(STYLE_TAG.format(asset_url(f"static/{name}.css")) for name in STYLES),
        boot=script_url("boot"),
        polyfills=script_url("polyfills"),
        streamlit=tags.replace("./static/", asset_url("streamlit/")),
    )
