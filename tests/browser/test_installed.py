import re

import psutil
from playwright.sync_api import expect

from scripts.harness import serve
from tests.browser.actions import metric, train


def test_the_wheel_trains_mnist_from_any_folder_and_listens_on_loopback_only(visit, installed):
    with serve(*installed) as server:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        page = visit("mnist?epochs=1", base=server.url)
        train(page)
        expect(metric(page, "Validation accuracy")).to_have_text(re.compile(r"9\d\.\d\d%"))
