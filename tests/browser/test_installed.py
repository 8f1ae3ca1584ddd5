import re
import subprocess
import sys

import psutil
from playwright.sync_api import expect

from scripts.harness import ROOT, serve
from tests.browser.actions import metric, train


def test_the_wheel_trains_mnist_from_any_folder_and_listens_on_loopback_only(visit, tmp_path):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    elsewhere.mkdir()
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", site, ROOT]
    subprocess.run(pip, check=True)
    packages = {path.name for path in site.iterdir() if not path.name.endswith(".dist-info")}
    assert packages == {"bin", "descent_lab"}

    command = [str(next((site / "bin").iterdir()))]
    with serve(command, elsewhere, {"PYTHONPATH": str(site)}) as server:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        page = visit("mnist?epochs=1", base=server.url)
        train(page)
        expect(metric(page, "Validation accuracy")).to_have_text(re.compile(r"9\d\.\d\d%"))
