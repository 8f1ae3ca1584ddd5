import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

from core.data import mnist
from core.lessons.mnist.lesson import CONVOLUTION, LESSON
from core.training.history import History
from tests.helpers import trained
from tests.visiting import drawn
from ui.lessons.mnist.view import VIEW
from ui.stage.scene import scene
from ui.stage.view import Showing
from ui.workspace.experiment import Experiment

SMALL = CONVOLUTION.replace(train_size=600, batch_size=32, epochs=1, validation=0.01)
DENSE = LESSON.default.replace(train_size=1000, batch_size=2, epochs=1, hidden=16, validation=0.01)


def chart_of(settings, history, started=True):
    experiment = Experiment(settings)
    showing = Showing(experiment, experiment.curves([history]), False, False, started=started)
    return json.loads(scene(VIEW, showing).chart)


@pytest.mark.parametrize("settings", [SMALL, DENSE])
def test_real_digits_come_before_train(settings):
    [panel] = chart_of(settings, History(), started=False)["panels"]
    strip = Image.open(io.BytesIO(base64.b64decode(panel["strip"].partition(",")[2])))
    images, labels = (part[-24:].numpy() for part in mnist("train"))
    assert np.array_equal(np.split(np.asarray(strip), 24, axis=1), images)
    assert panel["labels"] == labels.tolist()
    assert [glimpse["answers"] for glimpse in panel["glimpses"]] == [""]


@pytest.mark.parametrize("settings", [SMALL, DENSE])
def test_answers_turn_right_in_the_replay(settings):
    chart = drawn(LESSON, settings)
    panel, updates = chart["panels"][0], chart["player"]["updates"]
    shown = [panel["glimpses"][frame] for frame in panel["frames"]]
    right = [sum(map(int.__eq__, map(int, one["answers"]), panel["labels"])) for one in shown]
    assert len(shown) == len(updates)
    assert updates[:3] == [0, 1, 2]
    assert right[1] < 10 < 18 < right[-1]
    assert shown[-1]["caption"] == f"After {updates[-1]} updates: {right[-1]} of 24 read right"
    assert bool(shown[-1]["filters"]) == (settings.model == "conv")


def test_a_live_scene_holds_only_the_latest_glimpse():
    history = trained(SMALL).history.until(13, SMALL.updates_per_epoch)
    chart = chart_of(SMALL, history)
    [glimpse] = chart["panels"][0]["glimpses"]
    assert glimpse["caption"].startswith("After 12 updates")
    assert base64.b64decode(glimpse["filters"]) == history.updates["glimpse"][11].filters
    assert chart["caption"].startswith("Epoch 1, update 13")
    assert len(json.dumps(chart["panels"][0])) < 8000
