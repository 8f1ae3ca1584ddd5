"""The learning-rate map: start against rate, coloured by verdict."""

import math

import numpy as np

from core.feedback.verdict import Outcome
from core.formatting import rate
from core.lessons.gradient_descent.rate_map import RateMap
from core.lessons.gradient_descent.settings import DescentSettings
from ui.charts.outcomes import COLOURS
from ui.charts.parts import Json, axis, dots, line, panel

OUTCOMES = list(Outcome)


def map_chart(picture: RateMap, settings: DescentSettings) -> Json:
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
    if (settings.optimizer, settings.scheduler) == ("sgd", "constant"):
        ring = {"symbol": "circle-open", "line": {"width": 3}}
        traces.append(
            dots("The run above", [settings.start], [settings.lr], "black", 16, marker=ring)
        )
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
