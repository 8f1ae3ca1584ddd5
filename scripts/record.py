"""Makes the README's recording and the gallery's pictures, from the real app."""

import io

from PIL import Image
from playwright.sync_api import Browser, Page

from scripts.harness import ROOT, Server, chromium, serve

SIZE = (1024, 576)
PICTURE_SIZE = (560, 400)
# For each lesson: a query, the buttons to press, and the part of the page to take.
GALLERY = {
    "gradient_descent": (
        "lr=0.03",
        [],
        ".lab-panel",
    ),
    "linear_slope": ("epochs=12&noise=2", [], ".lab-panel"),
    "five_steps": ("", ["Next step"] * 4, ".lab-markup"),
    "boundary": ("dataset=moons&widths=4,3&hide=widths,features", [], ".lab-own-panel"),
    "iris": ("", ["Train"], ".lab-panel"),
    "mnist": ("", ["Train"], ".lab-own-panel"),
    "own_data": ("", ["Use the noisy sine", "Train"], ".lab-panel"),
}
# Without words or a background, one picture suits both themes.
BARE = """
* { background-color: transparent !important }
.infolayer, .xaxislayer-above, .yaxislayer-above, .modebar, .lab-handle { visibility: hidden }
.lab-sums, .lab-strip { visibility: hidden }
.lab-products, .lab-outputs { background: none !important }
.lab-main { color: #858b94 !important }
"""

Frames = list[tuple[Image.Image, int]]  # with how many milliseconds each stays


def main() -> None:
    with serve() as server, chromium() as browser:
        for name in GALLERY:
            _take_picture(browser, server, name)
        page, frames = browser.new_page(viewport={"width": 1366, "height": 768}), Frames()
        _record_drag(_open(page, server, "gradient_descent?lr=0.004"), frames)
        _record_boundary(
            _open(page, server, "boundary?dataset=spiral&widths=8,8&epochs=200"), frames
        )
    pictures, durations = zip(*frames, strict=True)
    path = ROOT / "docs" / "descent-lab.gif"
    pictures[0].save(path, save_all=True, append_images=pictures[1:], duration=durations, loop=0)


def _open(page: Page, server: Server, link: str) -> Page:
    page.goto(f"{server.url}/{link}")
    page.wait_for_selector(".lab-stage", state="attached")
    _wait_for_the_run(page)
    return page


def _wait_for_the_run(page: Page) -> None:
    page.wait_for_timeout(2000)
    page.locator(".lab-main .lab-progress").wait_for(state="hidden", timeout=300_000)
    page.wait_for_timeout(1500)


def _take_picture(browser: Browser, server: Server, name: str) -> None:
    query, presses, part = GALLERY[name]
    page = _open(
        browser.new_page(viewport={"width": 1366, "height": 680}), server, f"{name}?{query}"
    )
    for label in presses:
        page.get_by_role("button", name=label).first.click()
        _wait_for_the_run(page)
    shot = page.locator(f".lab-main {part}").first.screenshot(omit_background=True, style=BARE)
    picture = Image.open(io.BytesIO(shot)).convert("RGBA")
    picture = picture.crop(picture.getbbox())
    picture.thumbnail(PICTURE_SIZE, Image.Resampling.LANCZOS)
    picture.save(ROOT / "ui" / "static" / "gallery" / f"{name}.webp", quality=75, alpha_quality=60)
    page.close()


def _capture(page: Page, frames: Frames, milliseconds: int) -> None:
    picture = Image.open(io.BytesIO(page.screenshot())).resize(SIZE, Image.Resampling.LANCZOS)
    # The default method spends its palette on greys, and loses the colours of thin lines.
    frames.append((picture.quantize(128, Image.Quantize.FASTOCTREE), milliseconds))


def _record_drag(page: Page, frames: Frames) -> None:
    page.wait_for_timeout(5000)  # for the band
    box = page.get_by_role("slider", name="Learning rate").bounding_box()
    assert box
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 0.44 * box["width"], y)
    page.mouse.down()
    for share in range(440, 642, 9):
        page.mouse.move(box["x"] + share / 1000 * box["width"], y)
        page.wait_for_timeout(250)
        _capture(page, frames, 110)
    page.mouse.up()


def _record_boundary(page: Page, frames: Frames) -> None:
    position = page.get_by_label("Position in the run")
    last = int(position.get_attribute("max") or 0)
    for frame in [*range(0, last, max(last // 24, 1)), last]:
        position.fill(str(frame))
        page.wait_for_timeout(150)
        _capture(page, frames, 2000 if frame == last else 130)


if __name__ == "__main__":
    main()
