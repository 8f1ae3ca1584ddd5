"""The three lectures are followed click by click, by a teacher and a student together."""

import re

import pytest
from playwright.sync_api import expect

from scripts.harness import serve
from tests.browser.actions import PLOT, button, settle
from tests.helpers import ROOT
from ui.workspace.lectures import LECTURES

GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
MORE_LINKS = re.findall(r"\(http://localhost:8501/(\S*?)\)", GUIDE.partition("## More to show")[2])
PATIENCE = 240_000


@pytest.mark.parametrize("path", MORE_LINKS)
def test_every_further_link_opens_without_a_notice(visit, path):
    page = visit(path)
    expect(page.get_by_role("tab").or_(button(page, "Use an example")).first).to_be_visible()
    settle(page)
    expect(page.get_by_test_id("stAlert").or_(page.get_by_test_id("stException"))).to_have_count(0)


def shown(page, text, **options):
    return page.get_by_test_id("stMain").get_by_text(text, **options).locator("visible=true").first


def wait_until_together(teacher, student):
    settle(teacher)
    expect(student).to_have_url(teacher.url)


def follow(page, step):
    expect(shown(page, step.question if step.task else re.compile("."))).to_be_visible()
    for name in re.findall(r"\*\*(.+?)\*\*", step.do):
        settle(page)
        # A remedy that was too costly to try says so after its name.
        label = re.compile(rf"^{re.escape(name)}( \(a guess\))?$")
        target = page.get_by_role("button", name=label).or_(shown(page, label)).first
        target.click(timeout=PATIENCE)
    expect(shown(page, re.search("`(.+?)`", step.sees)[1])).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_test_id("stException")).to_have_count(0)


@pytest.mark.parametrize("lecture", LECTURES, ids=lambda lecture: f"lecture {lecture.number}")
def test_a_lecture_on_an_installed_wheel(visit, installed, lecture):
    command, folder, environment = installed
    secrets = {"DESCENT_LAB_TEACHER_KEY": "key", "DESCENT_LAB_JOIN_CODE": "code"}
    with serve(command, folder, environment | secrets) as server:
        teacher, student = (visit(query, base=server.url) for query in ("?key=key", "?join=code"))
        expect(student.get_by_text("Your work", exact=True)).to_be_visible()
        teacher.get_by_role("button", name=f"Lecture {lecture.number}").click()
        expect(shown(teacher, lecture.steps[0].question)).to_be_visible()
        settle(teacher)
        expect(teacher.get_by_role("link", name="Class", exact=True)).to_be_in_viewport()
        teacher.get_by_text("Take the room along").click()
        for position, step in enumerate(lecture.steps):
            expect(teacher.get_by_text(f"minutes {lecture.minutes_of(position)}")).to_be_visible()
            expect(shown(teacher, step.question)).to_be_visible()
            wait_until_together(teacher, student)
            expect(button(teacher, "Next task")).to_have_count(0)
            follow(teacher, step)
            if step.task:
                follow(student, step)
            else:
                expect(student.locator(f"{PLOT}, .lab-own-panel").first).to_be_visible()
            settle(teacher)
            teacher.locator(".st-key-lecture").get_by_role("button", name="Next").click()

        expect(teacher.get_by_alt_text("QR code")).to_be_visible()
        expect(teacher.locator(".st-key-homework li")).to_have_count(len(lecture.homework))
        expect(student.get_by_role("heading", name=f"Homework: {lecture.title}")).to_be_visible()
        teacher.goto(f"{server.url}/class")
        answered = sum(bool(step.task) for step in lecture.steps)
        expect(teacher.get_by_test_id("stMetric").last).to_contain_text(str(answered))


def test_the_menus_stay_beside_a_question_that_wraps(visit):
    page = visit("gradient_descent", size=(1100, 768))
    settle(page)
    tops = {
        page.get_by_role("button", name=name).bounding_box()["y"] for name in ("Compare", "Share")
    }
    title = page.get_by_role("heading", level=1).bounding_box()
    assert len(tops) == 1
    assert tops.pop() < title["y"] + title["height"]


def test_a_lecture_by_keyboard_on_the_projector(visit):
    page = visit("")
    page.get_by_role("button", name="Lecture 1").press("Enter")
    page.get_by_role("switch", name="Projector").or_(
        page.get_by_role("checkbox", name="Projector")
    ).press("Space")
    button(page, "Reveal the result").press("Enter")
    expect(shown(page, "3.7830")).to_be_visible()
    page.keyboard.press("n")
    expect(shown(page, LECTURES[0].steps[1].question)).to_be_visible()
    expect(button(page, "Reveal the result")).to_be_visible()
    for name in ("Learning rate", "Steps"):
        expect(page.get_by_role("slider", name=name)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("combobox", name="Scheduler")).to_be_in_viewport(ratio=1)
    settle(page)
    page.keyboard.press("p")
    expect(shown(page, LECTURES[0].steps[0].question)).to_be_visible()
