from playwright.sync_api import expect

PLOT = ".lab-main .js-plotly-plot"
CLASSROOM_HOST = "classroom.test"  # the browser takes it for loopback, yet not for a secure site


def metric(page, label):
    """A headline result, or one of Streamlit's in a tab."""
    box = page.get_by_test_id("stMetric").filter(has=page.get_by_text(label, exact=True))
    return page.locator(f'output[aria-label="{label}"]').or_(box.get_by_test_id("stMetricValue"))


def results(page):
    read = "all => all.map((one) => [one.ariaLabel, one.textContent])"
    return dict(page.locator("output").evaluate_all(read))


def link_of(page):
    return page.url.split("/", 3)[3]


def slider(page, label="Learning rate"):
    return page.get_by_role("slider", name=label, exact=True)


def knob_at(page, label, share=None):
    """Where a slider's knob is on the screen, or would be at that share of its way."""
    return slider(page, label).evaluate(
        """(range, share) => {
            const { x, y, width, height } = range.getBoundingClientRect();
            const knob = 1.25 * parseFloat(getComputedStyle(document.documentElement).fontSize);
            share ??= range.value / range.max;
            return [x + knob / 2 + share * (width - knob), y + height / 2];
        }""",
        share,
    )


def drag_to(page, label, value, move=None):
    """Press a slider's knob and move it until it is at `value`, or just past. It is not let go."""
    (x, y), box = knob_at(page, label), page.get_by_label(f"{label}, exact value")
    direction = 1 if value > float(box.input_value()) else -1
    if move is None:
        page.mouse.move(x, y)
        page.mouse.down()
    for _ in range(800):
        if direction * (float(box.input_value()) - value) >= 0:
            return
        x += direction / 2
        (move or page.mouse.move)(x, y)
    raise AssertionError(f"{label} never came to {value}")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).locator("visible=true").first


def settle(page):
    """Wait until the page has been drawn and no rerun is under way."""
    page.get_by_role("heading").or_(page.locator(PLOT)).first.wait_for()
    page.wait_for_timeout(300)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def choose(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def type_in(page, label, text):
    settle(page)
    box = page.get_by_label(label, exact=True)
    box.fill(text)
    box.press("Enter")
    settle(page)


def train(page):
    button(page, "Train").click()
    expect(button(page, "Stop")).to_be_visible()
    expect(button(page, "Stop")).to_be_hidden(timeout=180_000)
    settle(page)


def pixel_of(plot, x, y):
    """Where a point of a chart's data is on the screen."""
    plot.scroll_into_view_if_needed()
    return plot.evaluate(
        """(plot, [x, y]) => {
            const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
            return [box.x + xaxis._offset + xaxis.d2p(x), box.y + yaxis._offset + yaxis.d2p(y)];
        }""",
        [x, y],
    )


def click_at(plot, x, y):
    position = pixel_of(plot, x, y)
    plot.page.mouse.move(*position, steps=3)
    plot.page.wait_for_timeout(200)
    plot.page.mouse.click(*position)


def points(plot, name):
    return plot.evaluate("(plot, name) => plot.data.find(t => t.name === name)?.x.length", name)


def start_upload(page, content, name):
    settle(page)
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def upload(page, content, name="table.csv"):
    start_upload(page, content, name)
    expect(metric(page, "Rows used")).to_be_visible()
    settle(page)


def download(page, label, folder):
    with page.expect_download() as arriving:
        button(page, label).click()
    path = folder / arriving.value.suggested_filename
    arriving.value.save_as(path)
    return path
