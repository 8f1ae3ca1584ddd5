"""A visitor without a browser. The `open_tab` and `open_page` fixtures make these."""

import json
import secrets
from functools import cache
from urllib.parse import parse_qs, urlencode

import streamlit as st
from starlette.applications import Starlette
from starlette.testclient import TestClient
from streamlit.testing.v1 import AppTest

from core.lessons.catalog import LESSONS
from core.tables.load import Reading
from jobs.request import Priority
from jobs.training import Training
from tests.helpers import ROOT, shortened, trained, until
from tests.tables import MIXED
from ui.lessons.catalog import VIEWS
from ui.lessons.own_data.upload import WORK, File, Upload
from ui.server.routes import routes
from ui.stage.scene import scene
from ui.stage.view import Showing
from ui.workspace.experiment import Experiment
from ui.workspace.links import to_query
from ui.workspace.workspace import workspaces

SECONDS_FOR_A_RUN = 300


@cache
def client():
    return TestClient(Starlette(routes=routes()))


def drawn(lesson, settings, **flags):
    """The chart of a finished run, as the browser gets it. It needs no workers."""
    experiment = Experiment(settings, **flags)
    curves = experiment.curves([trained(run).history for run in experiment.runs])
    showing = Showing(experiment, curves, ended=True, replay=True)
    return json.loads(scene(VIEWS[lesson.name], showing).chart)


def short_link(lesson):
    """The query of a very short run."""
    return to_query(lesson, Experiment(shortened(lesson.default), end=True))


class Tab:
    """Says to a lesson's routes what static/connection.js would. `stage` is the latest answer."""

    def __init__(self, lesson, visitor=None, **query):
        self.lesson = LESSONS[lesson]
        self.workspace = workspaces().of(visitor or secrets.token_hex(16), secrets.token_hex(16))
        self.state.open_link(parse_qs(urlencode(query, doseq=True)))
        self.look()

    @property
    def state(self):
        return self.workspace.state_of(self.lesson)

    @property
    def route(self):
        return f"/lab/tabs/{self.workspace.token}/{self.lesson.name}"

    def post(self, name, **message):
        return client().post(f"{self.route}/{name}", json=message).raise_for_status().json()

    def look(self, **message):
        """A quick lesson's runs are waited for."""
        self.stage = self.post("stage", **message)
        if self.lesson.starts_by_itself and self.stage.get("progress"):
            assert self.state.playback.request.wait(SECONDS_FOR_A_RUN)
            self.stage = self.post("stage")
        return self

    def press(self, label, update=None):
        assert label in self.buttons
        return self.look(press=label, update=update)

    def type(self, update=None, **values):
        return self.look(values=_as_text(values), update=update)

    def slide(self, update=None, **values):
        """The frame that a slider gets while it is held."""
        message = {"values": _as_text(values), "update": update, "isDrag": True}
        while (answer := client().post(f"{self.route}/preview", json=message)).status_code == 202:
            pass
        return answer.raise_for_status().json()

    def release(self, update=None, **values):
        return self.look(values=_as_text(values), update=update, isDrag=True)

    def finish(self):
        """Wait for the runs and all that follows from them, without the pacing."""

        def is_settled():
            playback = self.state.playback
            if playback and not playback.ended:
                playback.skip_to_end()
                self.state.claims.pool.wake()
                assert playback.request.wait(SECONDS_FOR_A_RUN)
            return not self.look().stage["asksAgain"]

        until(is_settled, SECONDS_FOR_A_RUN)
        return self

    def with_runs_computed(self):
        """Hand the pool long runs that other tests need too, so that they are trained once."""
        jobs = [Training(run) for run in self.state.experiment.runs]
        for job in jobs:
            job.absorb(trained(job.settings))
        self.state.claims.submit("computed", jobs, Priority.NORMAL)
        return self

    def train(self):
        """Get the results of the settings, on any lesson."""
        return (self if self.lesson.starts_by_itself else self.press("Train")).finish()

    def pause_at(self, update):
        """As if Pause had been pressed with that update of a network's run on screen."""
        playback = self.state.playback
        playback.resume()
        self.state.claims.pool.wake()
        until(lambda: playback.jobs[0].history.updates.rows > update, SECONDS_FOR_A_RUN)
        playback.shown[0] = max(playback.shown[0], update)
        playback.pause(update)
        return self.look()

    def with_table(self, content=MIXED):
        """Give a table to a lesson that needs one."""
        if self.lesson.default.private:
            upload = self.state.extra(Upload)
            upload.receive(self.state, File("table.csv", content, Reading()))
            assert self.state.claims.get(WORK).wait(SECONDS_FOR_A_RUN)
            upload.take_result(self.state)
        return self.look()

    @property
    def results(self):
        return dict(self.stage.get("results", []))

    @property
    def sentence(self):
        """With the figures that show on request."""
        return " ".join(filter(None, [self.stage.get("sentence"), self.stage.get("figures")]))

    @property
    def buttons(self):
        buttons = [*self.stage.get("buttons", []), *self.stage.get("nextMoves", [])]
        return [button["label"] for button in buttons if not button["disabled"]]

    @property
    def remedy(self):
        return next((label for label in self.buttons if label.startswith("Try")), None)

    @property
    def chart(self):
        return self.stage["chart"]

    def traces(self, panel):
        return {trace.get("name"): trace for trace in self.chart["panels"][panel]["data"]}

    @property
    def table(self):
        table = self.stage["table"]
        return [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]

    @property
    def query(self):
        return parse_qs(self.stage["link"])

    @property
    def history(self):
        """Of the current run, as far as it is on screen."""
        return self.state.playback.histories()[0]


class Page(Tab):
    """The whole page in Streamlit's AppTest, which is `app`. Call `rerun` after using a widget."""

    def __init__(self, lesson, **query):
        self.lesson = LESSONS[lesson]
        self.app = AppTest.from_file(ROOT / "ui" / "shell.py", default_timeout=SECONDS_FOR_A_RUN)
        self.app.run().switch_page(f"../pages/{lesson}.py")
        self.workspace = workspaces().find(self.app.session_state["workspace"])
        self.app.session_state["page"] = lesson  # it has arrived by a link, not from the menu
        self.app.query_params.update(query)
        self.opened = {}
        self.rerun()

    def rerun(self):
        st.set_option("client.showErrorDetails", "full")
        for key, value in self.opened.items():  # AppTest forgets what is open
            self.app.session_state[self.state.key(key)] = value
        errors = self.app.run().exception
        assert not errors, (errors[0].message, errors[0].stack_trace[-3:])
        return self.look()

    def finish(self):
        return super().finish().rerun()

    def open(self, menu):
        """Compare, Export, Share, or "more" for More settings."""
        self.opened[menu] = True
        return self.rerun()

    def open_tab(self, label):
        self.opened["tabs"] = label
        return self.rerun()

    def widget(self, kind, label):
        return next(widget for widget in self.app.get(kind) if widget.label == label)

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.rerun()

    def click(self, label):
        """One of Streamlit's buttons. The stage's own are pressed."""
        self.widget("button", label).click()
        return self.rerun()

    def from_menu(self, menu, label):
        self.open(menu).opened.pop(menu)
        return self.click(label)

    def mounted(self, script):
        """What each of our own components with that script was given."""
        parts = [json.loads(part.proto.json) for part in self.app.get("bidi_component")]
        return [json.loads(p["content"]) for p in parts if p["script"].endswith(f"/{script}.js")]

    @property
    def sliders(self):
        return {slider["label"]: slider for slider in self.mounted("slider")}

    @property
    def text(self):
        app = self.app
        parts = [*app.markdown, *app.warning, *app.error, *app.info, *app.success, *app.caption]
        text = " ".join(part.value for part in parts).replace("\\", "").replace("\u2060", "")
        return f"{text} {self.sentence}"


def _as_text(values):
    return {name: str(value) for name, value in values.items()}
