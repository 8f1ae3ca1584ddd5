"""Opens the app's pages in Chromium, and waits for what they draw."""

from playwright.sync_api import Browser, Locator, Page

CURVE = ".lab-main .scatterlayer path"
HAS_VERDICT = """() => {
    const verdict = document.querySelector("output[aria-label=Verdict]")?.textContent ?? "–";
    return verdict !== "–" && !document.querySelector(".lab-progress:not([hidden])");
}"""


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(120_000)
    return page


def button(page: Page, name: str) -> Locator:
    return page.get_by_role("button", name=name, exact=True).locator("visible=true").first


def visit(page: Page, link: str) -> None:
    page.context.clear_cookies()  # as a new visitor, who has no table and no runs
    page.goto(link)
    page.get_by_role("heading").first.wait_for()
    settle(page)


def settle(page: Page) -> None:
    page.wait_for_timeout(300)
    page.wait_for_selector("[data-test-script-state=notRunning]")
