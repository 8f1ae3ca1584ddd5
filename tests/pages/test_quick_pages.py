import pytest

from core.lessons.catalog import LESSONS
from tests.helpers import each_lesson
from tests.visiting import short_link

pytestmark = pytest.mark.usefixtures("without_remedies")


def test_descent_follows_its_controls_and_the_link_follows_too(open_page, open_tab):
    page = open_page("gradient_descent")
    assert (page.results["Final x"], page.results["Final f(x)"]) == ("3.7830", "-41.8486")
    assert page.set("selectbox", "Preset", "Just right").results["Final x"] == "0.0302"
    assert page.type(lr=0.052).results["Final x"] == f"{5 * (1 - 2 * 0.052) ** 10:.4f}"
    assert page.rerun().sliders["Learning rate"]["value"] == 0.052
    assert open_tab("gradient_descent", **page.query).results == page.results


def test_a_rerun_that_was_on_its_way_does_not_undo_a_drag(open_page):
    page = open_page("gradient_descent")
    as_the_browser_has_it = page.widget("selectbox", "Preset")
    assert page.release(lr=0.06).rerun().widget("selectbox", "Preset").value is None
    as_the_browser_has_it.set_value("Find the valley").run()
    assert page.look().query["lr"] == ["0.06"]
    assert page.rerun().set("selectbox", "Preset", "Find the valley").query["lr"] == ["0.05"]


def test_a_hidden_control_still_applies(open_page):
    page = open_page("linear_slope", lr="0.001", hide="lr,seed")
    assert page.results["Slope"] == "1.2140"
    assert list(page.sliders) == ["Epochs", "Noise", "Batch size"]


@pytest.mark.parametrize("text", ["![x](http://a.test/x.png)", "**bold**", "$x$ :red[a]"])
def test_a_links_text_stays_text(open_page, text):
    page = open_page("linear_slope", lr=text)
    assert text in page.text
    assert text not in page.app.warning[0].value


def test_settings_survive_a_visit_to_another_page(open_page):
    page = open_page("linear_slope", lr="0.001")
    for name in ("gradient_descent", "linear_slope"):
        page.app.query_params.clear()
        page.app.switch_page(f"../pages/{name}.py")
        page.lesson = LESSONS[name]
        page.rerun()
    assert page.results["Slope"] == "1.2140"
    assert page.query["lr"] == ["0.001"]


@each_lesson
def test_the_code_tab_shows_the_real_loop_and_the_real_model(open_page, lesson):
    page = open_page(lesson.name).with_table().open_tab("Code")
    loop, model = (code.value for code in page.app.code)
    assert "loss.backward()" in loop
    source = (lesson.folder / "model.py").read_text(encoding="utf-8")
    assert source[source.index("def make_model") :].strip() in model


def test_a_formula_with_a_typo_stays_in_its_box(open_page):
    page = open_page("gradient_descent", function="custom", formula="y = (x-2)^2", lr="0.3")
    assert page.results["Final x"] == "2.0000"
    assert "position 4 is never closed" in page.set("text_input", "Formula", "sin(3x").text
    assert page.widget("text_input", "Formula").value == "sin(3x"


@pytest.mark.parametrize(
    "formula",
    [
        "ln(x)",
        "sqrt(x-9)",
        "1/(x+1)",
        "ln(x)+y",
        "tan(x)",
        "x",
        "0x",
        "y",
        "e^(x^4)",
        "x+ln(1e-308)",
    ],
)
def test_awkward_formulas_get_a_verdict_and_a_map(open_page, formula):
    page = open_page("gradient_descent", function="custom", formula=formula, steps="20")
    page.opened["tabs"] = "Map"
    for start in (-1, 0, 0.5):
        assert page.type(start=start).rerun().results["Verdict"] != "–"
        assert page.mounted("chart") or "needs a function of x alone" in page.text
        if "domain" in page.text:
            assert "too high" not in page.text


@each_lesson
def test_no_tab_or_menu_fails_before_or_after_a_run(open_page, lesson):
    page = open_page(lesson.name, **short_link(lesson)).with_table()
    for _ in range(1 if lesson.starts_by_itself else 2):
        for label in [tab.label for tab in page.rerun().app.tabs]:
            assert not page.open_tab(label).app.error
        for menu in ("Compare", "Export", "Share"):
            assert not page.open(menu).app.error
        page.opened.clear()
        if "Train" in page.buttons:
            page.train()
