"""Vertical axes that stay readable whatever the loss does."""

import math

import numpy as np

from core.training.history import Array
from ui.charts.parts import Json, axis, padded

EXPLOSION = 100  # times the starting loss
MOST_POWERS_BELOW_START = 12


class LossScale:
    """Linear, logarithmic, or for a loss that goes below zero, logarithmic on both sides."""

    def __init__(self, series: list[Array], log: bool) -> None:
        self.values = np.concatenate([np.empty(0), *series])
        self.start = max((abs(float(values[0])) for values in series if len(values)), default=1)
        self.log = log or bool((np.abs(self.values) > EXPLOSION * max(self.start, 1)).any())
        self.signed = self.log and bool((self.values < 0).any() or not self.values.any())

    def place(self, trace: Json) -> Json:
        if not self.signed:
            return trace
        hover = trace["hovertemplate"].replace("%{y", "%{customdata")
        values = np.asarray(trace["y"])
        return trace | {"y": _signed_log(values), "customdata": values, "hovertemplate": hover}

    def axis(self, title: str) -> Json:
        if not self.log or not len(self.values):
            floor = [0.0] if (self.values >= 0).all() else []
            span = padded(np.concatenate([self.values, floor])) if len(self.values) else [0, 1]
            return axis(title, span, tickformat=",.6~g")
        if self.signed:
            span = padded(_signed_log(self.values))
            step = max(1, math.ceil((span[1] - span[0]) / 7))
            powers = range(step, 309, step)
            ticks = [0, *(sign * 10.0**power for power in powers for sign in (-1, 1))]
            ticks += [-1, 1] if step == 1 else []
            labels = [f"{tick:.3g}".replace("+", "") for tick in ticks]
            positions = _signed_log(np.array(ticks))
            return axis(f"{title} (log scale)", span, tickvals=positions, ticktext=labels)
        floor_power = math.log10(self.start or self.values.max()) - MOST_POWERS_BELOW_START
        powers_drawn = np.maximum(np.log10(self.values[self.values > 0]), floor_power)
        low, high = padded(powers_drawn)
        # Labelled in full, since Plotly's lone digits between the powers read as values.
        style: Json = {"type": "log", "exponentformat": "e", "minorloglabels": "complete"}
        if high - low > 1.5:
            style["dtick"] = math.ceil((high - low) / 7)
        elif high - low >= 1:
            style["dtick"] = "D2"  # 1, 2, 5: labels at all nine digits would overlap
        return axis(f"{title} (log scale)", [low, min(high, 308)], **style)


def _signed_log(values: Array) -> Array:
    placed: Array = np.sign(values) * np.log10(1 + np.abs(values))
    return placed
