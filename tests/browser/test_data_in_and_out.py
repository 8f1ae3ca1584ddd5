import io
import re
import subprocess
import sys
import zipfile

import httpx
import pytest
from playwright.sync_api import expect

from scripts.harness import serve
from tests.browser.actions import (
    PLOT,
    button,
    download,
    metric,
    results,
    settle,
    start_upload,
    train,
    upload,
)
from tests.helpers import until
from tests.tables import HOSTILE, HOUSES, LABELS, LINES, NAMES, workbook


def run_alone(script):
    return subprocess.check_output([sys.executable, "-I", script], cwd=script.parent, text=True)


@pytest.mark.parametrize("form", ["windows", "workbook"])
def test_an_upload_is_read(visit, form):
    page = visit("own_data")
    upload(page, LINES[form])
    expect(metric(page, "Best-fit slope")).to_have_text("2.0000")
    expect(metric(page, "Rows used")).to_have_text("5")


def test_hostile_text_stays_text_and_the_script_prints_the_pages_number(visit, tmp_path):
    page = visit("own_data")
    upload(page, HOSTILE)
    for text in (*NAMES, *LABELS):
        expect(page.locator(".st-key-preview")).to_contain_text(text)
    expect(page.locator(".st-key-preview :is(img, i, strong, .katex)")).to_have_count(0)
    train(page)
    button(page, "Export").click()
    download(page, "Download table.csv", tmp_path)
    printed = run_alone(download(page, "Download script", tmp_path))
    assert f"Training loss: {metric(page, 'Training loss').inner_text()}" in printed


def test_names_stay_text_in_a_chart_which_saves_as_a_picture(visit, tmp_path):
    page = visit("own_data")
    upload(page, HOUSES.replace(b"area", NAMES[0].encode()))
    train(page)
    plot = page.locator(PLOT).first
    expect(plot.locator(".xtitle")).to_have_text(NAMES[0])
    plot.hover()
    assert download(page, "Save as a picture", tmp_path).read_bytes().startswith(b"\x89PNG")


def test_the_default_mnist_script_prints_the_pages_numbers(visit, tmp_path):
    page = visit("mnist")
    train(page)
    button(page, "Export").click()
    download(page, "Download mnist.npz", tmp_path)
    printed = run_alone(download(page, "Download script", tmp_path))
    for label in ("Training loss", "Training accuracy", "Validation accuracy"):
        assert f"{label}: {metric(page, label).inner_text()}" in printed


def test_a_reload_and_a_refused_file_leave_the_table_and_its_run_in_place(visit):
    page = visit("own_data?epochs=50")
    upload(page, HOUSES)
    train(page)
    before = results(page)
    page.reload()
    until(lambda: results(page) == before)
    page.get_by_role("tab", name="Table").click()
    upload(page, b"just words", "words.txt")
    expect(page.get_by_test_id("stAlert")).to_contain_text("table.csv stays in place")
    assert results(page) == before


def test_a_large_workbook_shows_its_progress_and_can_be_cancelled(visit):
    page = visit("own_data")
    upload(page, HOUSES)
    start_upload(page, large_workbook(), "large.xlsx")
    expect(page.get_by_text(re.compile(r"Reading large.xlsx: \d+%"))).to_be_in_viewport()
    button(page, "Cancel").click()
    expect(page.get_by_text("Reading large.xlsx")).to_be_hidden()
    expect(metric(page, "Rows used")).to_have_text("5")
    train(page)
    expect(metric(page, "Verdict")).to_have_text("Converged")


def large_workbook():
    """150,000 rows of 20 cells. Written cell by cell, it would take longer than reading it."""
    small = zipfile.ZipFile(io.BytesIO(workbook(Data=[[1]])))
    rows = "".join(f"<row>{f'<c><v>{n % 97}</v></c>' * 20}</row>" for n in range(150_000))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as large:
        for name in small.namelist():
            text = small.read(name).decode()
            large.writestr(name, re.sub("<row.*</row>", rows, re.sub("<dimension.*?>", "", text)))
    return file.getvalue()


IMPATIENT_SERVER = """
import gc, pathlib, sys, threading, time
from core.tables.dataset import Dataset
from core.tables.table import Table
from descent_lab.cli import main
from ui.workspace import workspace

def count_tables(report):
    while True:
        kinds = {type(thing) for thing in gc.get_objects()} & {Dataset, Table}
        report.write_text(str(len(kinds)))
        time.sleep(1)

workspace.SECONDS_UNTIL_GONE = 1
threading.Thread(target=count_tables, args=[pathlib.Path(sys.argv.pop(1))], daemon=True).start()
main()
"""


def test_a_table_is_not_kept_after_its_visitor_leaves(visit, tmp_path):
    report = tmp_path / "tables in memory"
    with serve([sys.executable, "-c", IMPATIENT_SERVER, str(report)]) as server:
        page = visit("own_data", base=server.url)
        upload(page, HOUSES)
        train(page)
        button(page, "Export").click()
        settle(page)
        until(lambda: report.read_text() == "2")
        assert "UploadedFileManager" not in httpx.get(f"{server.url}/_stcore/metrics").text
        page.context.close()
        until(lambda: report.read_text() == "0", seconds=40)
