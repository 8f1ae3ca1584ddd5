"""Real digits with the network's answers, its filters, and its curves beside them."""

import base64
from functools import cache

import numpy as np

from core.formatting import count, number
from core.lessons.mnist.glimpses import Glimpse, watched_digits
from core.lessons.mnist.settings import MnistSettings
from core.training.history import Array
from ui.charts.network import network_chart, replay_times, scores_line
from ui.charts.parts import Curve, Json, player
from ui.lessons.mnist.pictures import SIGN_COLOURS, picture_url
from ui.stage.view import Showing

MOST_RUNS_BESIDE_DIGITS = 2  # more curves need the whole width
SLOW_FRAMES = 4  # of an even replay, which get a frame for each glimpse within them


def mnist_chart(showing: Showing[MnistSettings]) -> Json:
    curves, current = showing.curves, showing.current
    if not showing.started:
        prompt = "Answer first." if showing.concealed else "Can it learn to read them? Press Train."
        waiting = f"Digits that the network will never train on. {prompt}"
        return {"panels": [_digits_panel(current, np.array([0]), waiting)]}
    chart = network_chart(curves, showing.experiment.log, showing.replay)
    if len(curves) > MOST_RUNS_BESIDE_DIGITS:
        return chart
    updates = np.array([current.history.updates.rows])
    if showing.replay:
        times = _replay_times(curves)
        chart["player"] = player(current, times, [_caption(current, time) for time in times])
        updates = chart["player"]["updates"]
    else:
        chart["caption"] = _caption(current, updates[0] / current.settings.updates_per_epoch)
    panel = _digits_panel(current, updates, "Digits that the network never trains on.")
    chart["panels"].insert(0, panel | {"isCompared": len(curves) > 1})
    return chart


def _caption(curve: Curve[MnistSettings], time: float) -> str:
    """Within the first epoch, the last scores are still those of the untrained network."""
    losses = curve.history.updates["loss"][: round(time * curve.settings.updates_per_epoch)]
    if time < 1 and len(losses):
        return f"Epoch 1, update {len(losses):,}: batch loss {number(losses[-1], 4)}"
    return scores_line(curve, int(time))


def _replay_times(curves: list[Curve[MnistSettings]]) -> Array:
    """Most answers turn right before an even replay's first frame, so its start is slowed down."""
    even, per_epoch = replay_times(curves), curves[0].settings.updates_per_epoch
    glimpsed = _updates_glimpsed(curves[0]) / per_epoch
    return np.union1d(even, glimpsed[glimpsed < even[:SLOW_FRAMES].max()])


def _updates_glimpsed(curve: Curve[MnistSettings]) -> Array:
    return np.flatnonzero(curve.history.updates["glimpse"]) + 1


def _digits_panel(curve: Curve[MnistSettings], updates: Array, untrained: str) -> Json:
    """Each frame, which stands after one of `updates`, shows the latest glimpse by then."""
    glimpsed = np.append(0, _updates_glimpsed(curve))
    latest = glimpsed[np.searchsorted(glimpsed, updates, side="right") - 1]
    needed, frames = np.unique(latest, return_inverse=True)
    glimpses = [
        _glimpse_json(curve.history.updates["glimpse"][update - 1], update)
        if update
        else {"answers": "", "filters": "", "caption": untrained}
        for update in needed.tolist()
    ]
    return {"script": "digits", **_digits(), "glimpses": glimpses, "frames": frames}


def _glimpse_json(glimpse: Glimpse, update: int) -> Json:
    labels = _digits()["labels"]
    right = sum(answer == label for answer, label in zip(glimpse.answers, labels, strict=True))
    return {
        "answers": "".join(map(str, glimpse.answers)),
        "filters": base64.b64encode(glimpse.filters).decode(),
        "caption": f"After {count(update, 'update')}: {right} of {len(labels)} read right",
    }


@cache
def _digits() -> Json:
    """The images go in one strip, which packs far smaller."""
    images, labels = watched_digits()
    strip = picture_url(np.hstack(list(images.numpy())))
    return {"strip": strip, "labels": labels.tolist(), "colours": SIGN_COLOURS}
