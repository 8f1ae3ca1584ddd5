"""Makes the README's recording from the real app."""

import io
import time

from PIL import Image
from playwright.sync_api import Page

from scripts.harness import ROOT, chromium, serve

SIZE = (1024, 576)


def main() -> None:
    frames: list[tuple[Image.Image, int]] = []

    def capture(page: Page, milliseconds: int) -> None:
        picture = Image.open(io.BytesIO(page.screenshot())).resize(SIZE, Image.Resampling.LANCZOS)
        # The default method spends its palette on greys, and loses the colours of thin lines.
        frames.append((picture.quantize(128, Image.Quantize.FASTOCTREE), milliseconds))

    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})

        def open_page(path: str) -> None:
            page.goto(f"{server.url}/{path}")
            page.wait_for_selector(".lab-main .main-svg")
            time.sleep(1.5)

        open_page("gradient_descent")
        capture(page, 1200)
        for key in ["Home", *["ArrowRight"] * 13]:
            page.keyboard.press(key)
            capture(page, 280)

        open_page("mnist")
        page.get_by_role("button", name="Train", exact=True).first.click()
        page.mouse.move(900, 20)
        page.locator(".lab-progress").get_by_text("left").wait_for()
        while not page.get_by_role("button", name="Continue").count():
            capture(page, 300)
            time.sleep(0.2)
        time.sleep(0.5)
        capture(page, 2200)

    pictures, durations = zip(*frames, strict=True)
    path = ROOT / "docs" / "descent-lab.gif"
    pictures[0].save(path, save_all=True, append_images=pictures[1:], duration=durations, loop=0)


if __name__ == "__main__":
    main()
