import json
import re

from tests.helpers import metrics, open_page, press, scenes


def shown(app):
    mounted = [json.loads(element.proto.json) for element in app.get("bidi_component")]
    return "".join(json.loads(data["content"]) for data in mounted if "markup" in data["script"])


def test_stepping_shows_each_line_and_its_arithmetic_and_back_undoes_it():
    app = open_page("five_steps")
    for line, arithmetic in [
        ("optimizer.zero_grad()", "The gradients are cleared"),
        ("predictions = model(inputs)", "0.5 × 22.5 + 0.5 × 72 + 0 = 47.25"),
        ("loss = loss_fn(predictions, targets)", "(47.25 − 95)² = 2280.06"),
        ("loss.backward()", "humidity: 2 × (47.25 − 95) × 72 = −6876"),
        ("optimizer.step()", "humidity: 0.5 − 0.00001 × (−6876) = 0.56876"),
    ]:
        before = shown(app)
        press(app, "Next step")
        assert f"<li aria-current=step>{line}</li>" in shown(app)
        assert arithmetic in shown(app)
    assert shown(press(app, "Back")) == before
    assert metrics(app)["Test prediction"] == "–"
    assert metrics(press(app, "Run to end"))["Test prediction"] == "67.2049"
    assert metrics(app)["Test loss"] == "9563.8816"


def test_the_strip_follows_batch_size_and_order():
    markup = shown(open_page("five_steps", batch_size="3", order="reversed"))
    batches = re.findall(r"<b[ >].*?</b>", markup)
    assert [re.findall(r"\d", batch) for batch in batches] == [["4", "3", "2"], ["1"]]


def test_without_zero_grad_the_healthy_run_is_drawn_too():
    app = press(open_page("five_steps", zero_grad="false"), "Run to end")
    traces = {trace["name"]: trace["y"] for trace in scenes(app)[0]["panels"][0]["data"]}
    assert traces["Largest gradient"][1] > traces["Largest gradient with zero_grad"][1]
    assert "old " in shown(press(app, "Back"))
