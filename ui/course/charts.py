"""The room's predictions and its best runs."""

from collections.abc import Mapping, Sequence

import numpy as np

from classroom.answers import Line
from ui.charts.parts import DATA, KEPT, MODEL, RATE, Json, axis, line, panel, plain
from ui.charts.scales import LossScale

RUNS_NAMED = 5
RUNS_DRAWN = 40


def histogram(counts: Mapping[str, int], right: str) -> Json:
    """`right` is empty until the answer is revealed."""
    places = list(range(len(counts)))  # not the texts, which Plotly would read as numbers or dates
    labels = [plain(f"✓ {choice}  " if choice == right else f"{choice}  ") for choice in counts]
    wrong = DATA if right else MODEL
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": list(counts.values()),
        "y": places,
        "marker": {"color": [RATE if choice == right else wrong for choice in counts]},
        "texttemplate": "%{x}",
        "textposition": "outside",
        "hoverinfo": "skip",
    }
    alt = "Predictions: " + "; ".join(f"{choice}: {votes}" for choice, votes in counts.items())
    most = max(*counts.values(), 1)
    xaxis = axis("Students", [0, 1.15 * most], dtick=max(1, most // 6))
    yaxis = axis(
        "",
        [len(counts) - 0.5, -0.5],
        tickvals=places,
        ticktext=labels,
        showgrid=False,
        zeroline=False,
    )
    return {"panels": [panel([bars], alt, xaxis=xaxis, yaxis=yaxis)]}


def best_runs(runs: Sequence[tuple[str, Line]], epoch_name: str) -> Json:
    """Best first. The leaders have colours and names, and the rest of the room is grey."""
    traces = []
    for rank, (name, run) in enumerate(runs[:RUNS_DRAWN]):
        x, y = run.x, np.array(run.y)
        if rank < RUNS_NAMED:
            colour = (MODEL, *KEPT)[rank]
            traces.append(line(name, x, y, colour, 4, legendrank=rank))
        else:
            traces.append(line("The others", x, y, DATA, 2, opacity=0.45))
    scale = LossScale([trace["y"] for trace in traces], log=False)
    alt = f"The loss of each student's best run. {runs[0][0]} leads."
    figure = panel(
        [*map(scale.place, reversed(traces))],
        alt,
        xaxis=axis(epoch_name.capitalize()),
        yaxis=scale.axis("Loss"),
    )
    return {"panels": [figure]}
