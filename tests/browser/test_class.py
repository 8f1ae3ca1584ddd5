"""A teacher and students together, and what is left of their work after the worst."""

import asyncio
import csv
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import pytest
from playwright.sync_api import expect
from websockets.exceptions import WebSocketException

from scripts.harness import LAUNCH, serve
from scripts.student import student
from tests.browser.actions import button, download, metric, settle

KEY = "the-teachers-key"


def with_store(folder):
    return {"DESCENT_LAB_DATA_DIR": str(folder), "DESCENT_LAB_TEACHER_KEY": KEY}


@pytest.fixture(scope="module")
def school(browser, tmp_path_factory):
    with serve(environment=with_store(tmp_path_factory.mktemp("store"))) as server:
        yield server


@pytest.fixture
def teacher(visit, school):
    """At /class, with a class of its own."""
    page = visit(f"class?key={KEY}", base=school.url)
    page.get_by_role("tab", name="Classes").click()
    listed = page.get_by_role("button", name="Delete", exact=True)
    expect(listed.first).to_be_visible()
    before = listed.count()
    button(page, "Start a new class").click()
    expect(listed).to_have_count(before + 1)
    page.get_by_role("tab", name="Room").click()
    expect(page.get_by_text("Nobody has joined")).to_be_visible()
    return page


def pick(page, text):
    page.get_by_text(text, exact=True).click()
    expect(button(page, "Run it")).to_be_enabled()
    button(page, "Run it").click()


def write(page, label, text, key="Enter"):
    settle(page)
    page.get_by_role("textbox", name=label, exact=True).fill(text)
    page.keyboard.press(key)
    settle(page)


def select(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("combobox", name=label).press_sequentially(option)
    page.get_by_role("option", name=option).click()
    page.keyboard.press("Escape")  # an open list hides the rest of the page from its roles
    settle(page)


def marks_of(teacher, folder):
    settle(teacher)
    with download(teacher, "Download marks", folder).open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def test_only_the_key_opens_the_teachers_page_and_it_enters_no_link(visit, school, teacher):
    assert KEY not in teacher.url
    stranger = visit("class", base=school.url)
    expect(stranger.get_by_text("printed in the terminal")).to_be_visible()
    expect(button(stranger, "Download marks")).to_have_count(0)
    teacher.get_by_role("link", name="Iris").click()
    button(teacher, "Share").click()
    expect(teacher.locator(".lab-link")).to_contain_text("/iris?")
    assert KEY not in teacher.content()
    statuses = [
        httpx.get(f"{school.url}/class?key={n}", trust_env=False).status_code for n in range(12)
    ]
    assert (statuses[0], statuses[-1]) == (403, 429)
    teacher.goto(f"{school.url}/class?key={KEY}")  # guessing does not shut the teacher out
    expect(button(teacher, "Download marks")).to_be_visible()


def test_a_rooms_predictions_are_shown_without_names_and_then_revealed(visit, browser, tmp_path):
    with serve(environment=with_store(tmp_path)) as server:
        teacher = visit(f"class?key={KEY}", base=server.url)
        for name, choice in (("<i>Ada</i>", "To the left"), ("=Ben", "To the right")):
            page = visit("gradient_descent?task=direction", base=server.url)
            write(page, "Your name", name)
            pick(page, choice)
            row = teacher.get_by_role("row").filter(has_text=name)
            expect(row).to_contain_text(choice)
        teacher.get_by_role("tab", name="Answers").click()
        expect(
            teacher.get_by_role("figure", name="To the left: 1; To the right: 1")
        ).to_be_visible()
        expect(teacher.get_by_text(re.compile("Ada|The answer|✓"))).to_have_count(0)
        button(teacher, "Reveal").click()
        expect(teacher.get_by_text("The answer: To the right")).to_be_visible()
        assert {name: row["score"] for name, row in marks_of(teacher, tmp_path).items()} == {
            "<i>Ada</i>": "0",
            "'=Ben": "1",
        }


def test_work_goes_to_a_new_tab_another_device_and_a_small_hand_in(visit, school, tmp_path):
    page = visit("gradient_descent?task=three-steps&lr=0.5", base=school.url)
    button(page, "Run it").click()
    expect(page.get_by_text("Solved.")).to_be_visible()
    button(page, "Share").click()
    expect(page.locator(".lab-link code")).to_have_text(re.compile(r"\?task=three-steps$"))
    page.keyboard.press("Escape")
    button(page, "Explain it").click()
    write(page, "Why did it happen? Say it in your own words", "<b>Half</b> of 2x", "Tab")
    expect(page.get_by_text("Saved.")).to_be_visible()

    page.goto(f"{school.url}/iris?task=flat")
    pick(page, "Either")
    expect(page.get_by_text("You predicted “Either”")).to_be_visible()
    tab = page.context.new_page()
    page.close()
    tab.goto(f"{school.url}/iris?task=flat")
    expect(tab.get_by_text("You predicted “Either”")).to_be_visible()
    expect(tab.get_by_role("radio")).to_have_count(0)
    tab.goto(school.url)
    write(tab, "Your name", "Zoë Z")
    tab.get_by_text("Your work on another device").click()
    code = tab.locator("code").filter(has_text="-").inner_text()

    phone = visit("", base=school.url)
    phone.get_by_text("Your work on another device").click()
    write(phone, "Personal code", code.upper())
    expect(phone.get_by_text("Solved.")).to_be_visible()
    expect(phone.get_by_role("button", name="Next: Gradient descent: Which way?")).to_be_visible()
    settle(phone)
    file = download(phone, "Download my answers", tmp_path)
    assert file.name == "descent-lab-answers-Zoë-Z.html"
    opened = visit(file.name, base=tmp_path.as_uri(), offline=True)
    for text in ("answers by Zoë Z", "Score: 1 of 2", "<b>Half</b> of 2x"):
        expect(opened.locator("body")).to_contain_text(text)


def ask(teacher, kind, question):
    button(teacher, "Ask the room").click()
    teacher.get_by_text(kind, exact=True).click()
    write(teacher, "Question", question, "Tab")


def test_the_teachers_own_questions_reach_the_room_and_form_a_set(visit, school, teacher, tmp_path):
    page = visit("five_steps", base=school.url)
    expect(teacher.get_by_role("cell", name="Five steps")).to_be_visible()
    teacher.goto(f"{school.url}/linear_slope?lr=0.001")
    ask(teacher, "A written answer", "Why so {slow}?")
    button(teacher, "Ask it").click()
    expect(page.get_by_text("Why so {slow}?")).to_be_visible()
    expect(metric(page, "Slope")).to_have_text("1.2140")
    page.get_by_role("textbox", name="Your answer").fill("Still typing")

    teacher.goto(f"{school.url}/linear_slope?lr=0.001")
    ask(teacher, "A challenge", "Get further.")
    teacher.get_by_role("combobox", name="Must be").click()
    teacher.get_by_role("option", name="at least").click()
    teacher.get_by_role("spinbutton", name="Value", exact=True).fill("1.9")
    teacher.keyboard.press("Tab")
    settle(teacher)
    button(teacher, "Ask it").click()
    expect(page.get_by_text("The goal: Slope at least 1.9.")).to_be_visible()
    page.get_by_label("Learning rate, exact value").fill("0.003")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("lr=0.003"))
    settle(page)
    button(page, "Run it").click()
    expect(page.get_by_text("Solved.")).to_be_visible()
    write(page, "Your name", "Ada")

    teacher.goto(f"{school.url}/class")
    [row] = marks_of(teacher, tmp_path).values()
    assert {"Still typing", "rate 0.003", "solved"} <= set(row.values())
    teacher.get_by_role("tab", name="Answers").click()
    board = teacher.get_by_role("region", name="Leaderboard")
    expect(board).to_contain_text("solved")
    expect(teacher.get_by_text("Ada")).to_have_count(0)
    teacher.get_by_text("Show names").click()
    expect(board).to_contain_text("Ada")

    teacher.get_by_role("tab", name="Sets").click()
    for task in ("Why so", "Which way"):
        select(teacher, "Its tasks", task)
    button(teacher, "Make the set").click()
    link = teacher.locator(".lab-link code").inner_text()
    newcomer = visit(link.partition(f"{school.port}/")[2], base=school.url)
    newcomer.get_by_role("button", name="Next: Linear slope").click()
    button(newcomer, "Next task").click()
    expect(newcomer.get_by_role("heading", name="Which way?")).to_be_visible()


def test_a_class_goes_on_after_a_restart(visit, tmp_path):
    command, printed = [*LAUNCH, "--classroom"], tmp_path / "printed"
    environment = {"DESCENT_LAB_DATA_DIR": str(tmp_path)}
    with (
        printed.open("wb") as output,
        serve(command, environment=environment, output=output) as first,
    ):
        [code] = set(re.findall(r"\?join=(\w+)", printed.read_text()))
        [key] = re.findall(r"/class\?key=(\w+)", printed.read_text())
        teacher = visit(f"class?key={key}", base=first.url)
        page = visit(f"gradient_descent?task=direction&join={code.upper()}", base=first.url)
        pick(page, "To the right")
        expect(page.get_by_text("you were right")).to_be_visible()
        button(page, "Next task").click()
        expect(page).to_have_url(re.compile("rate-or-steps"))
    with serve(command, environment=environment, port=first.port):
        pick(page, "10 steps at 0.2")
        expect(page.get_by_text("“10 steps at 0.2”, and you were right")).to_be_visible()
        expect(metric(teacher, "Answers")).to_have_text("2")


def test_with_a_damaged_store_the_page_says_so_and_the_lessons_run(visit, tmp_path):
    (tmp_path / "class.sqlite3").write_bytes(b"rubbish" * 999)
    with serve(environment=with_store(tmp_path)) as server:
        page = visit("gradient_descent?task=direction", base=server.url)
        expect(page.get_by_text("as it is damaged")).to_be_visible()
        pick(page, "To the right")
        expect(page.get_by_text("you were right")).to_be_visible()
    assert (tmp_path / "class.sqlite3").read_bytes() == b"rubbish" * 999


def test_every_confirmed_answer_outlives_two_copies_that_are_killed(visit, tmp_path):
    tasks = {"direction": "To the left", "a-little-more": "She never settles"}
    confirmed, ready = [], asyncio.Barrier(60)

    async def answer(number, copies):
        name, cookies = f"Student number {number}", None
        with suppress(OSError, WebSocketException, httpx.TransportError):
            for turn, (task, choice) in enumerate(tasks.items()):
                async with student(copies[(number + turn) % 2].url, cookies) as pupil:
                    cookies = {cookie.name: cookie.value for cookie in pupil.http.cookies.jar}
                    await pupil.open("gradient_descent", f"task={task}")
                    if not turn:
                        await pupil.fill("Your name", name)
                        await ready.wait()
                    await pupil.run_task(choice)
                    assert f"You predicted “{choice}”" in pupil.text
                    confirmed.append((name, task, choice))
                    if len(confirmed) == 90:  # while thirty more are on their way
                        for copy in copies:
                            copy.process.kill()

    async def whole_class(copies):
        await asyncio.wait_for(asyncio.gather(*(answer(n, copies) for n in range(60))), 400)

    def two_copies(stack):
        return [stack.enter_context(serve(environment=with_store(tmp_path))) for _ in range(2)]

    with ExitStack() as stack, ThreadPoolExecutor(1) as thread:  # Playwright has this thread's loop
        thread.submit(asyncio.run, whole_class(two_copies(stack))).result()
    assert len(confirmed) >= 90
    with ExitStack() as stack:
        marks = marks_of(visit(f"class?key={KEY}", base=two_copies(stack)[1].url), tmp_path)
    assert len(marks) == 60
    for name, task, choice in confirmed:
        [given] = [cell for column, cell in marks[name].items() if f"/{task}): answer" in column]
        assert given == choice
