"""The learning-rate map: start against rate, coloured by verdict."""

import math

import numpy as np

from core.lessons.gradient_descent.settings import DescentSettings
from core.lessons.gradient_descent.rate_map import RateMap
from core.verdicts import Outcome, judge
from core.feedback.by_gap import OUTCOMES
from core.formatting import rate
from ui.charts.parts import Curve, Json, axis, dots, line, panel

# Okabe and Ito's colours, which also differ in lightness.
COLOURS = {
    Outcome.CONVERGED: "#009e73",
    Outcome.LOCAL_MINIMUM: "#56b4e9",
    Outcome.OSCILLATING: "#f0e442",
    Outcome.DIVERGED: "#d55e00",
    Outcome.TOO_SLOW: "#d0d0d0",
    Outcome.STILL_IMPROVING: "#cc79a7",
    Outcome.STUCK: "#555555",
    Outcome.OVERFITTING: "#0072b2",
}


def map_scene(picture: RateMap, current: Curve[DescentSettings]) -> Json:
    shares = np.bincount(picture.outcomes.ravel(), minlength=len(OUTCOMES)) / picture.outcomes.size
    present = {outcome: share for outcome, share in zip(OUTCOMES, shares, strict=True) if share}
    cells = {
        "type": "heatmap",
        "x": picture.starts,
        "y": picture.rates,
        "z": picture.outcomes,
        "zmin": -0.5,
        "zmax": len(OUTCOMES) - 0.5,
        "colorscale": [
            [(i + edge) / len(OUTCOMES), COLOURS[outcome]]
            for i, outcome in enumerate(OUTCOMES)
            for edge in (0, 1)
        ],
        "showscale": False,
        "hovertemplate": "Start %{x}, learning rate %{y}<extra></extra>",
    }
    keys = [
        dots(name, [None], [None], COLOURS[name], marker={"symbol": "square"}) for name in present
    ]
    traces = [cells, *keys]
    if picture.limits:
        x = [end for limit in picture.limits for end in (limit.low, limit.high, None)]
        y = [end for limit in picture.limits for end in (limit.rate, limit.rate, None)]
        values = ", ".join(rate(limit.rate) for limit in picture.limits[:3])
        name = f"Limit 2/f″: {values}" if len(picture.limits) <= 3 else "Limit 2/f″"
        traces.append(line(name, x, y, "black", dash="dash", hoverinfo="skip", hovertemplate=None))
    settings = current.settings
    if (settings.optimizer, settings.scheduler) == ("sgd", "constant"):
        name = f"The run above: {judge(settings, current.history).outcome}"
        ring = {"symbol": "circle-open", "line": {"width": 3}}
        traces.append(dots(name, [settings.start], [settings.lr], "black", 16, marker=ring))
    alt = "Of the runs on this map: " + ", ".join(
        f"{name} {share:.0%}" for name, share in present.items()
    )
    span = [math.log10(picture.rates[0]), math.log10(picture.rates[-1])]
    figure = panel(
        traces,
        alt,
        clickable=True,
        xaxis=axis("Start", picture.starts[[0, -1]].tolist()),
        yaxis=axis("Learning rate", span, type="log", dtick="D2", minorloglabels="complete"),
    )
    return {"panels": [figure], "identity": f"{span} {picture.starts[0]} {picture.starts[-1]}"}
