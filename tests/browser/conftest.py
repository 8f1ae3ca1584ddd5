import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scripts.harness import ROOT, NoBrowserError, chromium, serve
from tests.browser.actions import CLASSROOM_HOST

expect.set_options(timeout=60_000)

# At their low priority, the workers would starve on a busy machine.
AT_NORMAL_PRIORITY = """
import jobs.process
from descent_lab.cli import main

jobs.process.BACKGROUND_FLAG = "--at-normal-priority"
main()
"""


@pytest.fixture(scope="session")
def browser():
    try:
        names = f"--host-resolver-rules=MAP {CLASSROOM_HOST} 127.0.0.1"
        with chromium(names, "--no-proxy-server") as browser:
            yield browser
    except NoBrowserError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def server(browser):
    with serve([sys.executable, "-c", AT_NORMAL_PRIORITY]) as server:
        yield server


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The wheel's command, a folder outside the checkout, and the environment that it needs."""
    site, elsewhere = tmp_path_factory.mktemp("site"), tmp_path_factory.mktemp("elsewhere")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", site, ROOT]
    subprocess.run(pip, check=True)
    packages = {path.name for path in site.iterdir() if not path.name.endswith(".dist-info")}
    assert packages == {"bin", "descent_lab"}
    return [str(next((site / "bin").iterdir()))], elsewhere, {"PYTHONPATH": str(site)}


@pytest.fixture
def visit(browser, server):
    """Opens tabs, and fails the test if one threw an error or turned to another host."""
    contexts, faults = [], []

    def check_host(request):
        address = urlsplit(request.url)
        is_ours = address.hostname in ("127.0.0.1", CLASSROOM_HOST)
        if not (is_ours or address.scheme in ("data", "blob", "file")):
            faults.append(request.url)

    def visit(path, size=(1366, 768), base=server.url, **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("request", check_host)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(f"{base}/{path}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
