"""The teacher's guide is followed as it is written."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PLOT, button, download, settle
from tests.helpers import ROOT

GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
LINK = r"\(http://localhost:8501/(\S*?)\)"
PLAN = [row.split(" | ") for row in re.findall(r"^\| (\d+–\d+ .*) \|$", GUIDE, flags=re.MULTILINE)]


def test_the_plan_fills_45_minutes():
    spans = [tuple(map(int, minutes.split("–"))) for minutes, *_ in PLAN]
    assert [start for start, _ in spans] + [45] == [0] + [end for _, end in spans]


@pytest.mark.parametrize("path", re.findall(LINK, GUIDE))
def test_every_link_opens_without_a_notice(visit, path):
    page = visit(path)
    expect(
        page.get_by_role("tab").or_(page.locator(PLOT)).or_(button(page, "Use an example")).first
    ).to_be_visible()
    settle(page)
    expect(page.get_by_test_id("stAlert").or_(page.get_by_test_id("stException"))).to_have_count(0)


@pytest.mark.parametrize("row", PLAN, ids=lambda row: row[0])
def test_the_plan_click_by_click(visit, row):
    _, link, actions, outcome = row
    page = visit(re.search(LINK, link)[1])
    for name in re.findall(r"\*\*(.+?)\*\*", actions):
        settle(page)
        target = page.get_by_text(name, exact=True).locator("visible=true").first
        expect(target).to_be_visible(timeout=120_000)
        target.click()
    seen = page.get_by_text(re.search("`(.+?)`", outcome)[1]).locator("visible=true")
    expect(seen.first).to_be_visible(timeout=120_000)


def test_answers_from_several_lessons_download_as_one_page_that_needs_no_network(visit, tmp_path):
    page = visit("gradient_descent?task=direction")
    page.get_by_text("To the left").click()
    button(page, "Run it").click()
    expect(page.get_by_text("The slope was −5.478")).to_be_visible()
    page.get_by_role("link", name="Linear slope").click()
    expect(page.get_by_role("heading", name="fast and precise")).to_be_visible()
    page.get_by_role("tab", name="Tasks").click()
    button(page, "Challenge: sixty epochs").click()
    expect(button(page, "Run it")).to_be_in_viewport()
    button(page, "Run it").click()
    expect(page.get_by_text("The run ended at")).to_be_visible()
    page.get_by_role("textbox", name="Your name").fill("<b>Student</b>")
    page.keyboard.press("Enter")
    settle(page)
    answers = download(page, "Download my answers", tmp_path)

    opened = visit(answers.name, base=tmp_path.as_uri(), offline=True)
    expect(opened.get_by_role("heading", name="answers by <b>Student</b>")).to_be_visible()
    expect(opened.get_by_text("You predicted “To the left”")).to_be_visible()
    expect(opened.locator("figure:has(.scatterlayer path)")).to_have_count(4)
