"""The momentum map: learning rate against β, coloured by how low the run ends."""

import math

import numpy as np

from core.feedback.verdict import Outcome
from core.formatting import number, rate
from core.lessons.gradient_descent.momentum_map import MomentumMap
from core.lessons.gradient_descent.settings import DescentSettings
from ui.charts.outcomes import COLOURS
from ui.charts.parts import Json, axis, dots, panel

NEAREST = 1e-6  # a run that ends this near to the lowest point has the best colour
LOW_TO_HIGH = [[0, "#0b7d77"], [0.45, "#52c2b4"], [0.8, "#d3e6c0"], [1, "#f6e3a8"]]
LOST = "Diverges, or ends off the chart"
HOVER = "Learning rate %{x}, β %{y}: "


def momentum_chart(picture: MomentumMap, settings: DescentSettings, optimizer: str) -> Json:
    signature, lost_colour = settings.landscape.signature, COLOURS[Outcome.DIVERGED]
    powers = np.log10(np.maximum(picture.losses - picture.lowest_loss, NEAREST))
    lowest = round(math.log10(NEAREST))
    highest = math.ceil(np.nan_to_num(powers, nan=lowest + 1).max())
    ticks = list(range(lowest, highest + 1, math.ceil((highest - lowest + 1) / 8)))
    cells = {"type": "heatmap", "x": picture.rates, "y": picture.betas, "hoverongaps": False}
    heights = cells | {
        "z": powers.round(2),
        "customdata": picture.losses.astype(np.float32),
        "zmin": lowest,
        "zmax": highest,
        "colorscale": LOW_TO_HIGH,
        "colorbar": {
            "title": {"text": f"Final {signature} above the lowest", "side": "right"},
            "tickvals": ticks,
            "ticktext": [f"{10.0**power:g}" for power in ticks],
            "thickness": 14,
            "outlinewidth": 0,
        },
        "hovertemplate": f"{HOVER}final {signature} %{{customdata:.5~g}}<extra></extra>",
    }
    lost = cells | {
        "z": np.where(np.isnan(powers), 1, np.nan),
        "colorscale": [[0, lost_colour], [1, lost_colour]],
        "showscale": False,
        "hovertemplate": f"{HOVER}{LOST.lower()}<extra></extra>",
    }
    traces = [heights, lost, dots(LOST, [None], [None], lost_colour, marker={"symbol": "square"})]
    if settings.optimizer in (optimizer, "sgd") and settings.scheduler == "constant":
        beta = settings.momentum if settings.optimizer == optimizer else 0
        ring = {"symbol": "circle-open", "line": {"width": 3}}
        style: Json = {"marker": ring, "hoverinfo": "skip", "hovertemplate": None}
        traces.append(dots("The run above", [settings.lr], [beta], "#2a3fd6", 16, **style))
    span = [math.log10(picture.rates[0]), math.log10(picture.rates[-1])]
    figure = panel(
        traces,
        _alt(picture, signature),
        clickable=True,
        xaxis=axis("Learning rate", span, type="log", dtick=1, showgrid=False),
        yaxis=axis("Momentum β", [0, 1], showgrid=False),
    )
    return {"panels": [figure], "identity": str(span)}


def _alt(picture: MomentumMap, signature: str) -> str:
    is_lost = np.isnan(picture.losses)
    alt = f"Of the runs on this map, {is_lost.mean():.0%} diverge or end off the chart."
    if is_lost.all():
        return alt
    row, column = divmod(int(np.nanargmin(picture.losses)), len(picture.rates))
    return (
        f"{alt} Learning rate {rate(picture.rates[column])} with β {picture.betas[row]} "
        f"ends lowest, at {signature} = {number(picture.losses[row, column])}."
    )
