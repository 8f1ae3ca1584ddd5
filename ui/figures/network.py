"""A network's loss beside its accuracy: live while it trains, and as a replay afterwards."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.history import Array
from core.wording import number
from ui.figures.parts import Curve, Json, player
from ui.figures.progress import accuracy_panel, loss_panel

REPLAY_FRAMES = 200


def network_scene(
    curves: Sequence[Curve[Any]], log: bool, replay: bool, accuracy: bool = True
) -> Json:
    batches = "Batch loss" if curves[0].settings.updates_per_epoch > 1 else None
    scene: Json = {"panels": [loss_panel(curves, log, update_name=batches)]}
    if accuracy:
        scene["panels"].append(accuracy_panel(curves))
    if replay:
        scene["player"] = replay_player(curves)
    return scene


def replay_times(curves: Sequence[Curve[Any]]) -> Array:
    """Evenly spread moments, in epochs, each of which is the end of an update."""
    longest = max(curves, key=lambda c: c.history.updates.rows / c.settings.updates_per_epoch)
    updates = np.unique(np.linspace(0, longest.history.updates.rows, REPLAY_FRAMES + 1).round())
    times: Array = updates / longest.settings.updates_per_epoch
    return times


def replay_epochs(curves: Sequence[Curve[Any]], curve: Curve[Any], replay: bool) -> Array:
    """For each frame, the last epoch that this run had finished. While live, there is one frame."""
    times = replay_times(curves) if replay else np.array([np.inf])
    return np.minimum(times, curve.history.epochs_done).astype(int)


def replay_player(curves: Sequence[Curve[Any]]) -> Json:
    times = replay_times(curves)
    return player(times, [scores_line(curves[0], int(time)) for time in times], "epoch")


def scores_line(curve: Curve[Any], epoch: int) -> str:
    epochs = curve.history.epochs
    if not epochs:
        return ""
    epoch = min(epoch, epochs.rows - 1)
    text = f"After epoch {epoch:,}" if epoch else "Untrained"
    text += f": training loss {number(epochs['loss'][epoch], 4)}"
    if "scaled_loss" in epochs:  # a squared error, whose root is in the file's units
        text += f" (a typical miss of {number(epochs['loss'][epoch] ** 0.5)})"
    for column in ("accuracy", "validation_accuracy"):
        if column in epochs:
            text += f", {column.replace('_', ' ')} {epochs[column][epoch]:.2%}"
    return text
