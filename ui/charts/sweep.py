"""The loss against the learning rate: of whole runs, or of one run with a rising rate."""

import math
from collections.abc import Sequence

import numpy as np

from core.feedback.verdict import Outcome
from core.formatting import number, rate
from core.training.range_test import RangeTest
from ui.charts.outcomes import COLOURS, Ending
from ui.charts.parts import DATA, MODEL, RATE, THIS_STEP, Json, axis, dots, line, panel
from ui.charts.scales import LossScale

HIGHEST_DRAWN = 10  # times the starting loss


def sweep_panel(endings: Sequence[Ending], lr: float, loss_name: str) -> Json:
    """Runs that ran away stand in a row along the top, where they flatten nothing."""
    rates, losses = (np.array([getattr(e, name) for e in endings]) for name in ("lr", "loss"))
    outcomes = np.array([ending.outcome for ending in endings])
    is_sound = np.isfinite(losses) & (outcomes != Outcome.DIVERGED)
    top = losses[is_sound].max() if is_sound.any() else 1.0
    heights = np.where(is_sound, losses, top)
    traces = [line("Final loss", rates[is_sound], losses[is_sound], DATA, 2.5, showlegend=False)]
    for outcome in dict.fromkeys(outcomes.tolist()):
        for sound, symbol in ((True, "circle"), (False, "triangle-up")):
            chosen = (outcomes == outcome) & (is_sound == sound)
            if chosen.any():
                colour, marker = COLOURS[Outcome(outcome)], {"symbol": symbol}
                name = outcome if sound else f"{outcome} (off the chart)"
                traces.append(dots(name, rates[chosen], heights[chosen], colour, 11, marker=marker))
    scale = LossScale([np.sort(heights)[::-1]], log=bool((heights > 0).all()))
    alt = f"The final {loss_name} for each learning rate."
    if is_sound.any():
        best = np.flatnonzero(is_sound)[losses[is_sound].argmin()]
        alt += f" It is lowest, {number(losses[best])}, at {rate(rates[best])}."
    return panel(
        [*map(scale.place, traces)],
        alt,
        clickable=True,
        xaxis=_rate_axis(rates[0], rates[-1]),
        yaxis=scale.axis(f"Final {loss_name}"),
        shapes=[_marker(lr)],
        hoverdistance=-1,
        hovermode="x",
    )


def range_test_panel(test: RangeTest, lr: float) -> Json:
    ceiling = HIGHEST_DRAWN * test.losses[0]
    traces = [
        line("Batch loss", test.rates, test.losses.clip(max=ceiling), MODEL, 2, opacity=0.3),
        line("Smoothed", test.rates, test.smoothed.clip(max=ceiling), MODEL, 4),
    ]
    shapes = [_marker(lr)]
    if test.suggested:
        low, high = test.suggested
        band = {"type": "rect", "x0": low, "x1": high, "fillcolor": RATE, "opacity": 0.15}
        shapes.append(_marker(low) | band | {"line": {"width": 0}})
    top = min(float(test.smoothed.max()), 2 * float(test.smoothed[0]))
    return panel(
        traces,
        "The batch loss while the learning rate rises with each update.",
        clickable=True,
        xaxis=_rate_axis(test.rates[0], test.rates[-1]),
        yaxis=axis("Loss", [0, 1.1 * top or 1], tickformat=",.6~g"),
        shapes=shapes,
        hoverdistance=-1,
    )


def _rate_axis(low: float, high: float) -> Json:
    span = [math.log10(low) - 0.1, math.log10(high) + 0.1]
    title = "Learning rate (the dashed line is yours)"
    return axis(title, span, type="log", dtick=1, exponentformat="none")


def _marker(lr: float) -> Json:
    style = {"color": THIS_STEP, "width": 2, "dash": "dash"}
    return {"type": "line", "x0": lr, "x1": lr, "yref": "paper", "y0": 0, "y1": 1, "line": style}
