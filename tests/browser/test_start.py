import os
import re
import shlex
import subprocess
import sys
import time
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from scripts.harness import LAUNCH, ROOT, free_port, wait_for
from tests.browser.actions import PLOT, button, settle
from tests.helpers import until
from ui.charts.plotly_bundle import TRACE_TYPES

# All that came after Safari 17.0, Chrome 112 or Firefox 121.
REMOVE_RECENT_BUILT_INS = """
const remove = (owner, names) => names.split(" ").forEach((name) => delete owner[name]);
remove(Iterator.prototype, "map filter flatMap take drop find some every forEach reduce toArray");
remove(Set.prototype, "union intersection difference symmetricDifference");
remove(Set.prototype, "isSubsetOf isSupersetOf isDisjointFrom");
remove(Promise, "withResolvers try");
remove(Object, "groupBy");
remove(Map, "groupBy");
remove(Map.prototype, "getOrInsert getOrInsertComputed");
remove(URL, "parse canParse");
remove(AbortSignal, "any");
remove(Array, "fromAsync");
remove(RegExp, "escape");
remove(Intl, "Segmenter DurationFormat");
remove(String.prototype, "isWellFormed toWellFormed");
remove(Uint8Array, "fromBase64 fromHex");
remove(Uint8Array.prototype, "toBase64 toHex");
remove(ArrayBuffer.prototype, "transfer transferToFixedLength");
remove(Response.prototype, "bytes");
remove(Blob.prototype, "bytes");
remove(Element.prototype, "checkVisibility");
remove(Crypto.prototype, "randomUUID");
remove(window, "Iterator Float16Array Temporal requestIdleCallback");
"""


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.stack))
        yield page
    assert not errors


@pytest.mark.parametrize(
    ("options", "tabs"), [([], 1), (["--classroom"], 1), (["--no-browser"], 0)]
)
def test_one_tab_opens_once_the_app_answers(tmp_path, options, tabs):
    opened = tmp_path / "opened"
    opened.touch()
    record = (
        "import httpx, sys; "
        "answer = httpx.get(sys.argv[1], follow_redirects=True, trust_env=False); "
        "print(answer.status_code, file=open(sys.argv[2], 'a'))"
    )
    environment = {"BROWSER": shlex.join([sys.executable, "-c", record, "%s", str(opened)])}
    port = free_port()
    command = [*LAUNCH, *options, "--port", str(port)]
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | environment) as app:
        try:
            wait_for(f"http://127.0.0.1:{port}/_stcore/health")
            until(lambda: len(opened.read_text().split()) >= tabs)
            time.sleep(2)  # for a tab too many to open
        finally:
            app.kill()
    assert opened.read_text().split() == ["200"] * tabs


def test_streamlit_does_not_advertise_itself(page, server):
    page.add_init_script(
        """window.titles = new Set();
        new MutationObserver(() => titles.add(document.title))
            .observe(document, { subtree: true, childList: true, characterData: true });"""
    )
    for path in ("", "gradient_descent"):
        page.goto(f"{server.url}/{path}")
        settle(page)
        page.get_by_test_id("stMainMenuButton").click()
        expect(page.get_by_test_id("stThemeSwitcher")).to_be_visible()
        shown = page.inner_text("body") + page.evaluate("[...titles].join()")
        assert not re.search("Streamlit|Deploy|skills", shown)


def test_the_agent_api_is_off(server):
    for path in ("interact", "mcp"):
        answer = httpx.post(f"{server.url}/_stcore/agent/{path}", json={}, trust_env=False)
        assert "server.enableAgentApi" in answer.text


def test_it_works_without_recent_built_ins(page, server):
    page.add_init_script(REMOVE_RECENT_BUILT_INS)
    for path in ("gradient_descent", "linear_slope", "five_steps", "iris", "mnist"):
        page.goto(f"{server.url}/{path}")
        expect(page.locator(".lab-main .lab-panels")).to_be_visible()
        settle(page)
        button(page, "Export").click()
        expect(button(page, "Download script")).to_be_visible()
        expect(page.get_by_test_id("stException")).to_have_count(0)


def test_the_iterator_helpers_answer_as_the_browsers_own(page, server):
    calls = """() => [
        ...["map", "filter", "find", "some", "every", "forEach"].map((n) => [n, (v, i) => v > i]),
        ["flatMap", (v, i) => [v, i]], ["reduce", (sum, v) => sum + v],
        ["reduce", (product, v) => product * v, 2],
        ["take", 0], ["take", 2], ["drop", 2], ["toArray"],
    ].map(([name, ...parameters]) => {
        const result = new Set([3, 1, 4]).values()[name](...parameters);
        return result?.next ? [...result] : result;
    })"""
    native = page.evaluate(calls)
    page.add_init_script(REMOVE_RECENT_BUILT_INS)
    page.goto(server.url)
    assert page.evaluate(calls) == native


def test_an_older_browser_gets_a_sentence(page, server):
    page.add_init_script("delete RegExp.prototype.unicodeSets")
    page.goto(server.url)
    expect(page.get_by_text("This browser is too old")).to_be_in_viewport()


def test_a_tab_keeps_its_id_and_a_duplicate_gets_its_own(page, server):
    def id_after(action):
        with page.expect_websocket() as opening:
            action()
        return parse_qs(urlsplit(opening.value.url).query)["tab"][0]

    first = id_after(lambda: page.goto(server.url))
    assert id_after(page.reload) == first
    assert id_after(lambda: page.goto(f"{server.url}/glossary")) == first
    with page.expect_popup() as opening:  # it gets a copy of sessionStorage, as a duplicate does
        page.evaluate("void window.open(location.href)")
    opening.value.wait_for_load_state()
    assert opening.value.evaluate("descentTab") != first


def test_a_first_visit_is_under_two_megabytes_and_a_second_next_to_nothing(page, server):
    def bytes_of_a_visit():
        network, sizes = page.context.new_cdp_session(page), []
        network.send("Network.enable")
        network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        page.goto(f"{server.url}/gradient_descent")
        page.locator(PLOT).first.wait_for()
        settle(page)
        return sum(sizes)

    assert 1_000_000 < bytes_of_a_visit() < 2_000_000
    assert bytes_of_a_visit() < 20_000


def test_the_trimmed_plotly_draws_each_of_its_trace_types(visit):
    page = visit("gradient_descent")
    page.locator(PLOT).first.wait_for()
    draw = """async (type) => {
        const z = type === "scatter3d" ? [1, 2] : [[1, 2], [3, 4]];
        const box = document.body.appendChild(document.createElement("div"));
        const plot = await Plotly.newPlot(box, [{ type, x: [1, 2], y: [1, 2], z }]);
        return plot._fullData[0].type;
    }"""
    assert tuple(page.evaluate(draw, name) for name in TRACE_TYPES) == TRACE_TYPES
