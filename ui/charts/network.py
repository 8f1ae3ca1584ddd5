"""A network's loss beside its accuracy: live while it trains, and as a replay afterwards."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.formatting import number
from core.training.history import Array
from ui.charts.multiples import FEWEST_RUNS
from ui.charts.parts import Curve, Json, player
from ui.charts.progress import accuracy_panel, loss_panel

REPLAY_FRAMES = 200


def network_chart(
    curves: Sequence[Curve[Any]], log: bool, replay: bool, accuracy: bool = True
) -> Json:
    batches = "Batch loss" if curves[0].settings.updates_per_epoch > 1 else None
    chart: Json = {"panels": [loss_panel(curves, log, update_name=batches)]}
    if accuracy and len(curves) < FEWEST_RUNS:  # a larger race has its accuracies in its table
        chart["panels"].append(accuracy_panel(curves))
    if replay:
        times = replay_times(curves)
        captions = [scores_line(curves[0], int(time)) for time in times]
        chart["player"] = player(curves[0], times, captions)
    else:
        chart["caption"] = scores_line(curves[0], curves[0].history.epochs_done)
    return chart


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


def scores_line(curve: Curve[Any], epoch: int) -> str:
    epochs = curve.history.epochs
    if not epochs:
        return ""
    epoch = min(epoch, epochs.rows - 1)
    text = f"After epoch {epoch:,}" if epoch else "Untrained"
    text += f": training loss {number(epochs['loss'][epoch], 4)}"
    if "scaled_loss" in epochs:  # a squared error, whose root is in the file's units
        text += f" (a typical miss of {number(epochs['loss'][epoch] ** 0.5)})"
    if "accuracy" in epochs:
        text += f", accuracy {epochs['accuracy'][epoch]:.2%}"
    if "rows_scored" in epochs and epochs["rows_scored"][epoch] < curve.settings.rows_per_epoch:
        text += f" (both on a sample of {epochs['rows_scored'][epoch]:,})"
    if "validation_accuracy" in epochs:
        text += f", validation accuracy {epochs['validation_accuracy'][epoch]:.2%}"
    return text
