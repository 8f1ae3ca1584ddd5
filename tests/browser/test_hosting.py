import re
import shutil
import subprocess
import time
from contextlib import ExitStack

import httpx
import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from scripts.harness import LAUNCH, ROOT, free_port, serve, wait_for
from tests.browser.actions import (
    CLASSROOM_HOST,
    button,
    choose,
    download,
    metric,
    settle,
    train,
    upload,
)
from tests.helpers import until
from tests.tables import LINES
from ui.deployment import script_url


def test_a_classroom_lets_in_only_those_who_joined(visit, tmp_path):
    printed = tmp_path / "printed"
    with printed.open("wb") as output, serve([*LAUNCH, "--classroom"], output=output) as server:
        [code] = set(re.findall(r"\?join=(\w+)", printed.read_text()))
        script = script_url("chart").lstrip("/")
        for path in ("", "mnist", script, "_stcore/metrics", "?join=wrong", "?join=é"):
            assert httpx.get(f"{server.url}/{path}", trust_env=False).status_code == 403
        with pytest.raises(InvalidStatus):
            connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", proxy=None)

        page = visit(f"?join={code}", base=server.url)
        expect(page.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)
        assert code not in page.url
        page.goto(f"{server.url}/linear_slope?lr=0.001")
        expect(metric(page, "Slope")).to_have_text("1.2140")
        stranger = visit(f"linear_slope?lr=0.001&join={code}", base=server.url)
        expect(metric(stranger, "Slope")).to_have_text("1.2140")
        button(page, "Share").click()
        expect(page.get_by_test_id("stPopoverBody")).to_contain_text(f"epochs=700&join={code}")


def test_a_student_with_a_wrong_or_outdated_code_is_told_so(visit):
    with serve(environment={"DESCENT_LAB_JOIN_CODE": "right"}) as server:
        expect(
            visit("?join=wrong", base=server.url).get_by_text("code in this link")
        ).to_be_visible()
        page = visit("linear_slope?join=right", base=server.url)
        expect(metric(page, "Slope")).to_be_visible()
        page.context.clear_cookies()
        expect(page.get_by_text("join link first")).to_be_visible()


@pytest.fixture(scope="module")
def classroom(browser):
    """As `--classroom` sets it up on two networks, but listening on loopback only."""
    environment = {
        "DESCENT_LAB_JOIN_CODE": "code",
        "DESCENT_LAB_ADDRESSES": "room.test:8501 vpn.test:8501",
    }
    with serve(environment=environment) as server:
        yield server


def clipboard(page):
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("ControlOrMeta+V")
    return page.evaluate("document.activeElement.value")


def test_a_link_and_code_can_be_copied_over_plain_http(visit, classroom):
    base = f"http://{CLASSROOM_HOST}:{classroom.port}"
    page = visit("linear_slope?lr=0.001&join=code", base=base)
    assert not page.evaluate("isSecureContext")
    button(page, "Share").click()
    button(page, "Copy the link").click()
    expect(button(page, "Copied")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
    assert (
        clipboard(page) == f"{base}/linear_slope?lr=0.001&scheduler=constant&epochs=700&join=code"
    )

    page.get_by_role("tab", name="Code").click()
    code = page.get_by_test_id("stCode").first
    settle(page)
    code.hover()
    code.get_by_role("button").click()
    assert "optimizer.step()" in clipboard(page)


def test_the_teacher_chooses_the_address_in_every_link(visit, classroom):
    page = visit("?join=code", base=classroom.url)
    link, picture = page.locator(".lab-link code"), page.get_by_alt_text("QR code")
    expect(link).to_have_text("http://room.test:8501/?join=code")
    before = picture.get_attribute("src")
    choose(page, "Address in the link", "vpn.test:8501")
    expect(link).to_have_text("http://vpn.test:8501/?join=code")
    expect(picture).not_to_have_attribute("src", before)
    page.get_by_role("link", name="Linear slope").first.click()
    button(page, "Share").click()
    expect(link).to_contain_text("http://vpn.test:8501/linear_slope")


def test_a_classroom_on_a_busy_port_prints_no_join_link(server):
    command = [*LAUNCH, "--classroom", "--no-browser", "--port", str(server.port)]
    result = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, timeout=60, check=False
    )
    assert (result.returncode, result.stdout) == (1, "")
    assert "--port" in result.stderr


def test_the_qr_code_of_a_long_link_is_whole(visit):
    page = visit("linear_slope?" + "&".join(f"keep=lr:0.00{n}234567890" for n in range(10)))
    button(page, "Share").click()
    expect(page.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)


def test_another_sites_page_gets_no_websocket(server):
    with pytest.raises(InvalidStatus):
        connect(
            f"ws://127.0.0.1:{server.port}/_stcore/stream", origin="http://127.0.0.1:1", proxy=None
        )


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def cpu_seconds(processes):
    return sum(process.cpu_times().user for process in processes)


def test_a_closed_tab_frees_the_workers_and_a_killed_server_ends_them(visit):
    with serve() as server:

        def resting():
            before = cpu_seconds(server.workers())
            time.sleep(1.5)
            return cpu_seconds(server.workers()) == before

        def start_long_run():
            page = visit("mnist?epochs=200&hidden=512", base=server.url)
            button(page, "Train").click()
            expect(page.locator(".lab-progress")).to_contain_text("left")
            return page

        start_long_run().close(run_before_unload=True)
        until(resting, seconds=60)
        start_long_run()
        assert not resting()
        workers = server.workers()
        server.process.kill()
        until(lambda: all(map(ended, workers)))


class Nginx:
    """The shipped configuration, with only its ports changed."""

    def __init__(self, folder, copies):
        port, site = free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
        site = site.replace("listen 8080", f"listen 127.0.0.1:{port}")
        for shipped, copy in zip((8501, 8502), copies, strict=True):
            site = site.replace(f":{shipped};", f":{copy.port};")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
        main = f"daemon off; master_process off; pid {folder / 'pid'}; events {{}}"
        (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths} {site} }}")
        self.command = ["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]
        self.url, self.copies = f"http://127.0.0.1:{port}/descent", copies

    def start(self):
        self.process = subprocess.Popen(self.command)
        wait_for(f"{self.url}/_stcore/health")

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture(scope="module")
def nginx(browser, tmp_path_factory):
    if not shutil.which("nginx"):
        pytest.skip("No nginx on the PATH: install it, for example with `apt install nginx-light`")
    with ExitStack() as stack:
        copies = [stack.enter_context(serve(prefix="descent")) for _ in range(2)]
        nginx = Nginx(tmp_path_factory.mktemp("nginx"), copies)
        nginx.start()
        stack.callback(nginx.stop)
        yield nginx


def test_two_copies_behind_nginx_under_a_prefix(visit, nginx, tmp_path):
    served_by = set()
    for _ in range(20):
        page = visit("own_data", base=nginx.url)
        upload(page, LINES["clean"])
        with page.expect_response(re.compile("/descent/lab/tabs/.*/stage")) as polled:
            train(page)
        expect(metric(page, "Verdict")).to_have_text("Converged")
        button(page, "Export").click()
        assert "loss.backward()" in download(page, "Download script", tmp_path).read_text()
        route = polled.value.url.removeprefix(nginx.url)
        [home] = [copy for copy in nginx.copies if httpx.post(copy.url + route, json={}).is_success]
        served_by.add(home.port)
        if len(served_by) == 2:
            break
    assert len(served_by) == 2
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Linear slope").click()
    expect(metric(page, "Slope")).to_have_text("2.5740")
    assert page.url.startswith(f"{nginx.url}/linear_slope")


def test_a_run_comes_back_after_thirty_seconds_without_a_network(visit, nginx):
    page = visit("mnist?epochs=12", base=nginx.url)
    button(page, "Train").click()
    expect(page.locator(".lab-progress")).to_contain_text("left")
    nginx.stop()
    expect(page.locator(".lab-progress")).to_contain_text("No connection")
    page.wait_for_timeout(30_000)
    nginx.start()
    expect(metric(page, "Validation accuracy")).to_have_text(
        re.compile(r"9\d\.\d\d%"), timeout=120_000
    )
