import pytest

from core.lessons.linear_slope.settings import SlopeSettings
from core.training.run import run
from tests.helpers import (
    finish,
    from_menu,
    metrics,
    named,
    open_page,
    press,
    rerun,
    scenes,
    table_of,
    text_of,
)


def test_keep_change_and_see_both_also_from_the_link():
    app = from_menu(open_page("linear_slope"), "Compare", "Keep this run")
    named(app.select_slider, "Learning rate").set_value(0.001)
    expected = [
        {"Run": "rate 0.001 (current)", "Slope": "1.2140", "Loss": "3.537", "Verdict": "Too slow"},
        {"Run": "rate 0.1", "Slope": "2.5740", "Loss": "2.5831", "Verdict": "Oscillating"},
    ]
    assert table_of(rerun(app)) == expected
    assert table_of(open_page("linear_slope", **app.query_params)) == expected


def test_racers_start_alike_and_each_has_its_rate_drawn():
    app = from_menu(open_page("linear_slope", epochs="50"), "Compare", "Race the schedulers")
    traces = scenes(app)[0]["panels"][1]["data"]
    losses = [trace for trace in traces if "yaxis" not in trace]
    assert len(losses) == len(traces) / 2 == len(table_of(app)) == 9
    assert len({trace["y"][0] for trace in losses}) == 1


@pytest.mark.parametrize(
    ("label", "sentence"),
    [
        ("Race the optimizers, at the same rate", "all run at the same rate, 0.1"),
        ("Race the optimizers, each at a rate that suits it", "runs at a rate that suits it"),
    ],
)
def test_the_page_says_how_the_optimizers_race(label, sentence):
    app = finish(from_menu(open_page("iris", epochs="30"), "Compare", label))
    assert len(table_of(app)) == 7
    assert sentence in text_of(app)


def test_luck_gives_the_range_over_five_seeds():
    slopes = [run(SlopeSettings(epochs=60, seed=seed)).last("m") for seed in range(5)]
    [row] = table_of(open_page("linear_slope", epochs="60", seed="0", luck="true"))
    assert row["Slope over 5 seeds"] == f"{min(slopes):.4f} to {max(slopes):.4f}"


def test_a_remedy_cures_and_keeps_the_old_curve():
    app = open_page("gradient_descent", lr="0.2")
    app.button(key="remedy").click()
    assert [row["Verdict"] for row in table_of(rerun(app))] == ["Converged", "Diverged"]


def test_a_networks_remedy_trains_at_once():
    app = finish(press(open_page("iris", epochs="1000"), "Train"))
    app.button(key="remedy").click()
    assert [row["Run"] for row in table_of(finish(rerun(app)))] == [
        "4,000 epochs (current)",
        "1,000 epochs",
    ]


def test_ten_runs_at_most_are_kept():
    app = open_page("gradient_descent", keep=[f"steps:{steps}" for steps in range(1, 13)])
    assert len(table_of(app)) == 11
    assert "Using the first 10" in text_of(app)


def test_a_formula_with_a_typo_stays_in_its_box():
    app = open_page("gradient_descent", function="custom", formula="y = (x-2)^2", lr="0.3")
    assert metrics(app)["Final x"] == "2.0000"
    named(app.text_input, "Formula").set_value("sin(3x")
    assert "position 4 is never closed" in text_of(rerun(app))
    assert named(app.text_input, "Formula").value == "sin(3x"


@pytest.mark.parametrize(
    "formula", ["ln(x)", "sqrt(x-9)", "1/(x+1)", "ln(x)+y", "tan(x)", "x", "0x", "y", "e^(x^4)"]
)
@pytest.mark.parametrize("start", ["-1", "0", "0.5"])
def test_awkward_formulas_get_a_verdict_and_a_map(formula, start):
    app = open_page("gradient_descent", function="custom", formula=formula, start=start, steps="20")
    app.session_state["gradient_descent_tabs"] = "Map"
    assert metrics(rerun(app))["Verdict"] != "–"
    if "domain" in text_of(app):
        assert "too high" not in text_of(app)
