"""The network beside its output, as the data that static/boundary/picture.js draws."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from torch import Tensor

from core.formatting import count
from core.lessons.boundary.lists import MOST_BY_HAND, MOST_LAYERS, MOST_UNITS, most_removed
from core.lessons.boundary.model import DATASETS, EDGE, make_data, make_points
from core.lessons.boundary.network import Health
from core.lessons.boundary.settings import BoundarySettings
from core.training.history import Array, History
from ui.charts.parts import Json
from ui.lessons.boundary import maps
from ui.lessons.boundary.frames import Frames

FEATURE_LABELS = {
    "x": "x",
    "y": "y",
    "x2": "x²",
    "y2": "y²",
    "xy": "xy",
    "sin_x": "sin x",
    "sin_y": "sin y",
}
EDITED_HERE = ("dataset", "widths", "features", "added", "removed")


def picture(
    settings: BoundarySettings, history: History, frames: Frames, editable: list[str]
) -> Json:
    network, tables = settings.network, settings.tables
    inputs, _ = make_data(tables["training"], settings.feature_names)
    health = network.health(frames.weights, inputs)
    matrices, biases = zip(*network.layers(frames.weights), strict=True)
    return {
        "script": "boundary/picture",
        "alt": _description(settings, history, health[-1]),
        "settings": {
            "dataset": settings.dataset,
            "widths": settings.hidden_widths,
            "features": settings.feature_names,
            "added": settings.added.replace(",", " ").split(),
            "removed": settings.point_arguments["removed"],
            "points": settings.points,
        },
        "editable": editable,
        "limits": {
            "layers": MOST_LAYERS,
            "units": MOST_UNITS,
            "added": MOST_BY_HAND,
            "removed": most_removed(settings.points),
            "edge": EDGE,
        },
        "featureLabels": FEATURE_LABELS,
        "datasets": _thumbnails(),
        "tables": {name: table.round(2) for name, table in tables.items()},
        "updates": frames.updates,
        "weights": _by_frame(matrices),
        "biases": _by_frame(biases),
        "health": ["".join(map(str, row)) for row in health.tolist()],
        "maps": {
            "features": maps.feature_maps(settings),
            "units": maps.unit_maps(settings, frames.weights),
            "output": maps.output_map(settings, frames.weights),
        },
    }


def _by_frame(layers: Sequence[Tensor]) -> Array:
    rows = [layer.flatten(start_dim=1).numpy() for layer in layers]
    return np.concatenate(rows, axis=1).round(2)


@cache
def _thumbnails() -> Json:
    tables = {name: make_points(name, 160, 0, 0, (), ())["training"] for name in DATASETS}
    return {name: table[:, :3].round(1) for name, table in tables.items()}


def _description(settings: BoundarySettings, history: History, health: Array) -> str:
    features = ", ".join(FEATURE_LABELS[name] for name in settings.feature_names)
    widths = " and ".join(map(str, settings.hidden_widths))
    layers = f"hidden layers of {widths} units" if widths else "no hidden layer"
    sentences = [
        f"A network with the features {features} and {layers}, beside its decision boundary "
        f"over the {settings.dataset} data.",
        f"After {count(history.epochs_done, 'epoch')}, {history.last('accuracy'):.0%} of the "
        f"{settings.rows_per_epoch} training points are on the right side.",
    ]
    for state in (Health.DEAD, Health.SATURATED):
        if units := np.count_nonzero(health == state):
            sentences.append(f"{state.name.capitalize()}: {count(int(units), 'unit')}.")
    return " ".join(sentences)
