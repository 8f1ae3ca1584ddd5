import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from core.lessons.catalog import LESSONS
from tests.browser.actions import PLOT, button, metric, settle, train

PHONE = (390, 844)
TALL = (1366, 2600)  # axe does not judge the contrast of what is scrolled out of sight

NOTHING_FADES = """() => !document.querySelector("[data-stale=true]")
    && !document.getAnimations().some((one) => one instanceof CSSTransition)"""


def tour(page, path):
    """Brings a page into each of its states in turn."""

    def shown():
        page.mouse.move(0, 0)
        settle(page)
        page.wait_for_function(NOTHING_FADES)  # the contrast is lower on the way

    shown()
    yield
    if path == "own_data":
        button(page, "Use an example").click()
        expect(metric(page, "Rows used")).to_be_visible()
        shown()
        yield
    lesson = LESSONS.get(path.partition("?")[0])
    if lesson and not lesson.starts_by_itself:
        train(page)
    for tab in page.get_by_role("tab").all():
        tab.click()
        shown()
        yield


PATHS = [
    "",
    "gradient_descent?lr=0.2",
    "gradient_descent?task=direction",
    "linear_slope?keep=lr:0.01&luck=true",
    "five_steps?zero_grad=false",
    "iris?epochs=100",
    "mnist?epochs=1",
    "own_data",
    "glossary",
]
PATHS += [name for name in LESSONS if not any(path.startswith(name) for path in PATHS)]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", PATHS)
def test_axe_finds_no_serious_fault(visit, path, scheme):
    page = visit(path, size=TALL, color_scheme=scheme)
    for _ in tour(page, path):
        faults = Axe().run(page).response["violations"]
        serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
        assert [(f["id"], node["html"]) for f in serious for node in f["nodes"]] == []


@pytest.mark.parametrize("path", PATHS)
def test_no_sideways_scrolling_on_a_phone(visit, path):
    page = visit(path, size=PHONE, has_touch=True, is_mobile=True)
    for _ in tour(page, path):
        for part in (page.locator("html"), page.get_by_test_id("stMain")):
            assert part.evaluate("part => part.scrollWidth") <= PHONE[0]


def test_progress_is_on_a_phones_first_screen(visit):
    page = visit("mnist?epochs=100", size=PHONE, has_touch=True, is_mobile=True)
    button(page, "Train").click()
    expect(page.locator(".lab-progress")).to_be_in_viewport(ratio=1)
    button(page, "Stop").click()


def tab_to(page, target):
    settle(page)
    for _ in range(120):
        if target.evaluate("target => target === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def test_mnist_by_keyboard_alone(visit):
    page = visit("mnist?epochs=1")
    tab_to(page, page.get_by_role("slider", name="Epochs"))
    page.keyboard.press("ArrowRight")
    expect(page.get_by_label("Epochs, exact value")).to_have_value("2")
    tab_to(page, button(page, "Train"))
    page.keyboard.press("Enter")
    expect(button(page, "Continue")).to_be_visible()
    tab_to(page, page.get_by_role("tab", name="Why?"))
    names = page.get_by_role("tab").all_inner_texts()
    for name in names[1 : names.index("Draw") + 1]:
        page.keyboard.press("ArrowRight")
        expect(page.get_by_role("tab", name=name)).to_be_focused()
        settle(page)
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_label("Drawing pad"))
    for key in ["Space", *["ArrowDown"] * 8, "Space"]:
        page.keyboard.press(key)
    expect(metric(page, "Read as")).to_have_text("1")


def test_a_charts_text_alternative_comes_from_its_run(visit):
    page = visit("linear_slope?lr=0.001")
    page.locator(PLOT).first.wait_for()
    expect(page.get_by_role("figure", name="ends with slope 1.214")).to_be_visible()


def test_a_term_links_to_the_glossary(visit):
    page = visit("five_steps")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="test set", exact=True).click()
    expect(opened.value.get_by_role("heading", name="Test set")).to_be_in_viewport()
