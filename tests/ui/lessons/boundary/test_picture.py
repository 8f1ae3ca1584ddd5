import base64
import json
import zlib

import numpy as np
import pytest
import torch

from core.lessons.boundary.lesson import LESSON
from core.lessons.boundary.settings import BoundarySettings
from core.training.run import advance
from tests.helpers import trained
from tests.visiting import Tab, drawn
from ui.lessons.boundary.frames import MOST_FRAMES, recorded_frames, replay_frames

SHORT = BoundarySettings(epochs=3, points=100)
ALL_FEATURES = "x,y,x2,y2,xy,sin_x,sin_y"


def unpacked(maps):
    changes = np.frombuffer(zlib.decompress(base64.b64decode(maps["data"])), dtype=np.int8)
    shape = (-1, maps["count"], maps["side"], maps["side"])
    return changes.reshape(shape).cumsum(axis=0, dtype=np.int8) / maps["top"]


def plane(side):
    steps = np.linspace(-4, 4, side)
    return torch.tensor([[x, y] for y in steps[::-1] for x in steps], dtype=torch.float32)


@pytest.mark.parametrize("frame", [0, 3, -1])
@torch.no_grad()
def test_a_frame_shows_the_real_model_of_its_update(frame):
    with torch.enable_grad():
        picture = drawn(LESSON, SHORT)["panels"][0]
        weights = advance(SHORT, until=picture["updates"][frame]).weights
    model, maps = SHORT.model_factory(), picture["maps"]
    model.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})

    scores = unpacked(maps["output"])[frame].ravel() * maps["output"]["largest"][frame]
    assert scores == pytest.approx(model(plane(maps["output"]["side"])).ravel().numpy(), abs=0.01)
    inputs = plane(maps["units"]["side"])
    units = torch.cat([model[:2](inputs), model[:4](inputs)], dim=1).T.numpy()
    assert unpacked(maps["units"])[frame].reshape(9, -1) == pytest.approx(units, abs=0.03)
    lines = torch.cat([model[i].weight.ravel() for i in (0, 2, 4)])
    assert picture["weights"][frame] == pytest.approx(lines.tolist(), abs=0.006)
    biases = torch.cat([model[i].bias for i in (0, 2, 4)])
    assert picture["biases"][frame] == pytest.approx(biases.tolist(), abs=0.006)


def test_the_two_losses_differ_in_more_than_colour():
    styles = {one["name"]: one.get("line") for one in drawn(LESSON, SHORT)["panels"][1]["data"]}
    assert styles["Training"]["dash"] != styles["Validation"]["dash"]


@pytest.mark.parametrize("changes", [{}, {"epochs": 700, "points": 20, "batch_size": 8}])
def test_a_replay_runs_from_the_start_to_the_end(changes):
    settings = BoundarySettings(**changes)
    updates = replay_frames(recorded_frames(settings, trained(settings).history)).updates
    assert (updates[0], updates[-1], len(updates)) == (0, settings.total_updates, MOST_FRAMES)
    assert (np.diff(updates) > 0).all()


def test_the_largest_networks_scene_is_under_a_megabyte():
    largest = BoundarySettings(widths="8,8,8,8,8,8", features=ALL_FEATURES, dataset="spiral")
    assert len(json.dumps(drawn(LESSON, largest), separators=(",", ":"))) < 1_000_000


def test_a_run_that_overflows_keeps_its_picture():
    wild = SHORT.replace(activation="linear", optimizer="sgd", lr=10, init_scale=10)
    assert trained(wild).history.failure
    assert drawn(LESSON, wild)["panels"][0]["updates"][0] == 0


def test_the_words_for_the_picture_count_dead_units():
    settings = LESSON.presets["Dying ReLUs"]
    picture = drawn(LESSON, settings)["panels"][0]
    dead = int(trained(settings).history.facts["health"].sum())
    assert f"Dead: {dead} units" in picture["alt"]
    assert picture["health"][-1].count("1") == dead > picture["health"][0].count("1")


def test_a_drag_gets_only_the_last_frame():
    frame = Tab("boundary", epochs=3, points=100).slide(lr=0.1)
    assert frame["chart"]["panels"][0]["updates"] == [SHORT.total_updates]


@pytest.mark.parametrize(
    ("query", "editable"),
    [
        ({"epochs": 1, "hide": "widths,added"}, ["dataset", "features", "removed"]),
        ({"task": "feature"}, ["features"]),
        ({"task": "feature", "hide": "features"}, ["features"]),
    ],
)
def test_the_picture_edits_only_what_the_controls_may(query, editable):
    assert Tab("boundary", **query).chart["panels"][0]["editable"] == editable


def test_a_kept_run_with_points_by_hand_survives_its_link():
    tab = Tab("boundary", epochs=1, added="1:-2.5:blue,0:0:orange", removed="3", widths="2,2")
    tab.state.move_on(tab.state.settings, tab.state.settings.replace(added="", widths="none"))
    again = Tab("boundary", **tab.look().query)
    assert again.state.experiment == tab.state.experiment
    assert again.table[1]["Run"] == "widths 2,2, 2 points added"
