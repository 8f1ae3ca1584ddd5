import re
import shutil

import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from ui import deployment
from ui.charts.plotly_bundle import PLOTLY, TRACE_TYPES
from ui.deployment import STATIC, asset_url, script_url
from ui.server.assets import asset_routes
from ui.server.index import index_routes


@pytest.fixture(scope="module")
def browser():
    return TestClient(Starlette(routes=[*asset_routes(), *index_routes()]))


def test_all_that_the_index_names_is_served_for_good_with_boot_first(browser):
    links = re.findall(r'(?:src|href)="(.*?)"', browser.get("/iris").text)
    scripts = [link for link in links if link.endswith(".js")]
    assert scripts[0] == script_url("boot")
    assert any("/streamlit/js/index." in link for link in scripts)
    for link in links:
        assert "immutable" in browser.get(link).headers["cache-control"]


@pytest.mark.parametrize(("accepted", "sent"), [("gzip, br", "gzip"), ("identity", None)])
def test_a_script_arrives_unchanged(browser, accepted, sent):
    response = browser.get(script_url("chart"), headers={"accept-encoding": accepted})
    assert response.headers.get("content-encoding") == sent
    assert response.content == (STATIC / "chart.js").read_bytes()


def test_nothing_else_is_served(browser):
    for path in ("static/missing.js", "static/%2E%2E/deployment.py", "static"):
        assert browser.get(asset_url(path)).status_code == 404


def test_a_changed_script_changes_the_urls(monkeypatch, tmp_path):
    monkeypatch.setattr(deployment, "STATIC", shutil.copytree(STATIC, tmp_path / "static"))
    monkeypatch.setattr(deployment, "_assets_version", deployment._assets_version.__wrapped__)
    before = script_url("chart")
    (tmp_path / "static" / "dom.js").write_text("changed")
    assert script_url("chart") != before


def test_plotly_keeps_every_trace_type_that_a_figure_names(browser):
    def types_in(script):
        return set(re.findall(r'moduleType:"trace",name:"(\w+)"', script))

    sources = [*STATIC.parent.rglob("*.py"), *STATIC.rglob("*.js")]
    code = "".join(source.read_text(encoding="utf-8") for source in sources)
    named = set(re.findall(r'type"?(?:: |=)"(\w+)"', code))
    used = named & (types_in(PLOTLY.read_text(encoding="utf-8")) | {"scattergl"})
    sent = types_in(browser.get(asset_url("plotly.min.js")).text)
    assert {"surface"} <= used <= set(TRACE_TYPES) <= sent
