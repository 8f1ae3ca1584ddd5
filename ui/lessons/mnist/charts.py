"""The confusion matrix, and the ten probabilities for a drawn digit."""

import numpy as np
from PIL import ImageColor

from core.training.history import Array
from ui.charts.parts import DATA, MODEL, THIS_STEP, Json, axis, panel

DIGITS = list(range(10))


def confusion_chart(labels: Array, read: Array) -> Json:
    counts = np.bincount(10 * labels + read, minlength=100).reshape(10, 10)
    mistakes = counts * (1 - np.eye(10))
    label, taken_for = np.unravel_index(mistakes.argmax(), mistakes.shape)
    # Right and wrong get a scale each, or the diagonal would drown every mistake.
    shades = mistakes / max(mistakes.max(), 1) - np.eye(10) * counts / counts.max()
    cells = {
        "type": "heatmap",
        "x": DIGITS,
        "y": DIGITS,
        "z": shades,
        "zmin": -1,
        "zmax": 1,
        "text": counts,
        "hovertemplate": "%{text} images of a %{y} were read as %{x}<extra></extra>",
        # The page shows through, so that its own text colour can be read on every cell.
        "colorscale": [
            [0, _tint(MODEL, 0.7)],
            [0.499, _tint(MODEL, 0.1)],
            [0.5, _tint(DATA, 0.1)],
            [0.501, _tint(THIS_STEP, 0.12)],
            [1, _tint(THIS_STEP, 0.8)],
        ],
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    rows, columns = np.indices(counts.shape).reshape(2, -1)
    numbers = {
        "type": "scatter",
        "mode": "text",
        "x": columns,
        "y": rows,
        "text": [str(count) for count in counts.flat],
        "hoverinfo": "skip",
        "showlegend": False,
    }
    alt = f"Confusion matrix: {np.trace(counts):,} of {counts.sum():,} images are read correctly."
    if mistakes.any():
        alt += f" The commonest mistake is to read {label} as {taken_for}."
    ticks = {"dtick": 1, "showgrid": False, "zeroline": False, "fixedrange": True}
    xaxis, yaxis = axis("Read as", [-0.5, 9.5], **ticks), axis("True digit", [9.5, -0.5], **ticks)
    return {"panels": [panel([cells, numbers], alt, clickable=True, xaxis=xaxis, yaxis=yaxis)]}


def _tint(colour: str, opacity: float) -> str:
    red, green, blue, *_ = ImageColor.getrgb(colour)
    return f"rgba({red}, {green}, {blue}, {opacity})"


def probability_chart(probabilities: Array) -> Json:
    bars = {
        "type": "bar",
        "x": DIGITS,
        "y": probabilities,
        "marker": {"color": MODEL},
        "texttemplate": "%{y:.0%}",
        "textposition": "outside",
        "hovertemplate": "%{x}: %{y:.2%}<extra></extra>",
    }
    alt = "Probabilities: " + ", ".join(f"{d}: {p:.0%}" for d, p in enumerate(probabilities))
    xaxis, yaxis = axis("Digit", dtick=1), axis("Probability", [0, 1.1], tickformat=".0%")
    return {"panels": [panel([bars], alt, xaxis=xaxis, yaxis=yaxis)]}
