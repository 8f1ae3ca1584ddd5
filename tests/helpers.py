import json
import math
import time
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.testing.v1 import AppTest

from core.settings.fields import Choice, Number, Switch
from core.training.run import advance
from jobs.visitors import visitors

ROOT = Path(__file__).parent.parent

trained = cache(advance)


def held_out_scores(settings):
    problem = settings.trained(trained(settings).snapshots[settings.total_epochs])
    return problem.score(problem.test_set())


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)


def random_values(lesson, draw, at_most):
    """A position for each control: often an end of its range, else anywhere in it."""
    values = {}
    for name, kind in lesson.default.fields().items():
        if isinstance(kind, Choice):
            values[name] = draw.choice(list(kind.options))
        elif isinstance(kind, Switch):
            values[name] = draw.random() < 0.5
        elif isinstance(kind, Number) and (name in at_most or draw.random() < 0.7):
            low, high = kind.bounds(lesson.default)
            high = min(high, at_most.get(name, high))
            inside = draw.uniform(low, high)
            if low > 0:
                inside = math.exp(draw.uniform(math.log(low), math.log(high)))
            values[name] = draw.choice([low, high, *[round(inside) if kind.whole else inside] * 3])
    return values


def open_page(name, **query):
    app = AppTest.from_file(ROOT / "ui" / "shell.py", default_timeout=120).run()
    app.switch_page(f"../pages/{name}.py")
    app.query_params.update(query)
    return rerun(app)


def rerun(app):
    st.set_option("client.showErrorDetails", "full")
    app.run()
    assert not app.exception, (app.exception[0].message, app.exception[0].stack_trace[-3:])
    return app


def named(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def press(app, label):
    named(app.button, label).click()
    return rerun(app)


def from_menu(app, menu, label):
    page = app.session_state["path"]
    app.session_state[f"{page}_{menu}"] = True
    named(rerun(app).button, label).click()
    app.session_state[f"{page}_{menu}"] = True
    return rerun(app)


def table_of(app):
    lines = next(m.value for m in app.markdown if m.value.startswith("| Run")).splitlines()
    names, _, *rows = (line.replace("\\", "").strip("| ").split(" | ") for line in lines)
    return [dict(zip(names, row, strict=True)) for row in rows]


def visitor_of(app):
    return visitors().find(app.session_state["visitor"])


def finish(app):
    for watch in visitor_of(app).watches.values():
        assert visitors().pool.wait(watch, 300)
        watch.skip_to_end()
    return rerun(app)


def metrics(app):
    return {metric.label: metric.value for metric in app.metric}


def text_of(app):
    elements = [*app.markdown, *app.warning, *app.error, *app.info, *app.success, *app.caption]
    return " ".join(element.value for element in elements).replace("\\", "").replace("\u2060", "")


def scenes(app):
    mounted = [json.loads(element.proto.json) for element in app.get("bidi_component")]
    return [json.loads(data["content"]) for data in mounted if data["script"].endswith("chart.js")]
