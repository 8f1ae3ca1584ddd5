import pytest

from tests.helpers import metrics, named, open_page, rerun, text_of


def test_descent_follows_its_controls_and_the_link_follows_too():
    app = open_page("gradient_descent")
    assert metrics(app)["Final x"] == "3.7830"
    assert metrics(app)["Final f(x)"] == "-41.8486"
    named(app.selectbox, "Preset").select("Just right")
    assert metrics(rerun(app))["Final x"] == "0.0302"
    named(app.number_input, "Learning rate, exact value").set_value(0.052)
    assert metrics(rerun(app))["Final x"] == f"{5 * (1 - 2 * 0.052) ** 10:.4f}"
    assert named(app.select_slider, "Learning rate").value == 0.052
    assert metrics(open_page("gradient_descent", **app.query_params)) == metrics(app)


def test_a_diverging_run_says_where_and_why():
    text = text_of(open_page("gradient_descent", lr="0.2"))
    assert "step 16" in text
    assert "too large" in text
    assert "Step 7 left the range −5 to 5" in text


def test_an_idle_scheduler_is_pointed_out():
    assert "never got to" in text_of(open_page("linear_slope", scheduler="drop", drop_at="900"))
    assert "never got to" not in text_of(open_page("linear_slope", scheduler="drop"))


def test_a_hidden_control_still_applies():
    app = open_page("linear_slope", lr="0.001", hide="lr,seed")
    assert metrics(app)["Slope"] == "1.2140"
    assert [slider.label for slider in app.select_slider] == ["Epochs"]


@pytest.mark.parametrize("text", ["![x](http://a.test/x.png)", "**bold**", "$x$ :red[a]"])
def test_a_links_text_stays_text(text):
    app = open_page("linear_slope", lr=text)
    assert text in text_of(app)
    assert text not in app.warning[0].value


def test_settings_survive_a_visit_to_another_page():
    app = open_page("linear_slope", lr="0.001")
    for page in ("gradient_descent", "linear_slope"):
        app.query_params.clear()
        rerun(app.switch_page(f"../pages/{page}.py"))
    assert metrics(app)["Slope"] == "1.2140"
    assert app.query_params["lr"] == "0.001"


def test_the_code_tab_shows_the_real_loop():
    app = open_page("linear_slope")
    app.session_state["linear_slope_tabs"] = "Code"
    assert "loss.backward()" in rerun(app).code[0].value
