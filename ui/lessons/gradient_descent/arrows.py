"""Arrows for one step: the gradient's part, the momentum that was carried, and the step taken."""

import numpy as np

from core.lessons.gradient_descent.momentum import carried_moves
from core.lessons.gradient_descent.settings import DescentSettings
from core.training.history import Array
from ui.charts.parts import THIS_STEP, Curve, Json, line

GRADIENT, CARRIED, TAKEN = "Downhill gradient", "Carried momentum", "Step taken"
COLOURS = {GRADIENT: "#00966b", CARRIED: "#a052dc", TAKEN: THIS_STEP}
MAGNIFICATIONS = np.array([1, 2, 5, 10, 20, 50, 100, 200, 500, 1000])
LABELS = np.array(
    [["" if times == 1 else f"Arrows enlarged ×{times} "] for times in MAGNIFICATIONS]
)
# As shares of the chart's width:
LONGEST_MAGNIFIED, SHORTEST_DRAWN, LONGEST_DRAWN = 0.16, 0.004, 100
ROW_HEIGHT = 0.075  # on a curve, as a share of the chart's height


def arrows_on_map(curve: Curve[DescentSettings], steps: Array) -> list[Json]:
    """They all start where the step began."""
    (low, high), (_, top) = curve.settings.landscape.ranges
    began, moves, labels = _moves(curve, steps, high - low)
    tails = curve.history.positions[began]
    # The step is the thickest, so it lies under the others.
    arrows = [
        _arrow(name, np.stack([tails, tails + moves[name]], axis=1)) for name in reversed(moves)
    ]
    return [*arrows, _scale_note(high, top, labels)]


def arrows_on_curve(
    curve: Curve[DescentSettings], steps: Array, view: tuple[float, float], span: list[float]
) -> list[Json]:
    """They all lie along x, so each gets a row of its own, on the side that has room."""
    began, moves, labels = _moves(curve, steps, view[1] - view[0])
    x, y = curve.history.epochs["x"][began], curve.history.epochs["loss"][began]
    floor, ceiling = span
    gap = np.where(y < (floor + ceiling) / 2, ROW_HEIGHT, -ROW_HEIGHT) * (ceiling - floor)
    traces = []
    for row, (name, move) in enumerate(moves.items(), start=1):
        ends = np.array([[x, y + row * gap], [x + move[:, 0], y + row * gap]])
        traces.append(_arrow(name, ends.transpose(2, 0, 1)))
    return [*traces, _scale_note(view[1], ceiling, labels)]


@np.errstate(all="ignore")
def _moves(
    curve: Curve[DescentSettings], steps: Array, width: float
) -> tuple[Array, dict[str, Array], list[list[str]]]:
    """For each frame: the step before it, the arrows as drawn, and what to say of their scale."""
    history = curve.history
    began = np.maximum(np.minimum(steps, history.epochs_done) - 1, 0)
    moves = {TAKEN: history.positions[began + 1] - history.positions[began]}
    if curve.settings.optimizer != "sgd":  # whose step is the gradient's own arrow
        moves = _parts(curve, began, moves[TAKEN]) | moves
    lengths = np.linalg.norm(list(moves.values()), axis=-1) / width
    # Near a floor the steps are too short to see, so all arrows are enlarged alike.
    level = np.searchsorted(MAGNIFICATIONS[1:], LONGEST_MAGNIFIED / lengths.max(axis=0))
    times = MAGNIFICATIONS[level]
    is_drawn = (times * lengths > SHORTEST_DRAWN) & (lengths < LONGEST_DRAWN) & (steps > 0)
    is_drawn &= curve.settings.landscape.is_near(history.positions[began], LONGEST_DRAWN)
    factors = np.where(is_drawn, times, np.nan)
    drawn = {name: moves[name] * factors[i, :, None] for i, name in enumerate(moves)}
    return began, drawn, LABELS[level * is_drawn.any(axis=0)].tolist()


def _parts(curve: Curve[DescentSettings], began: Array, taken: Array) -> dict[str, Array]:
    """The gradient's arrow points straight downhill, and is as long as its part of the step.

    With momentum the two parts add up to the step. Adam and its kin scale each axis by itself,
    so on a map their step turns away from that sum.
    """
    gradient = curve.history.updates["gradient"][began]
    downhill = -gradient / np.linalg.norm(gradient, axis=1, keepdims=True).clip(min=1e-300)
    carried = carried_moves(curve.settings, curve.history)
    if carried is None:
        return {GRADIENT: downhill * np.linalg.norm(taken, axis=1, keepdims=True)}
    length = np.linalg.norm(taken - carried[began], axis=1, keepdims=True)
    return {GRADIENT: downhill * length, CARRIED: carried[began]}


def _arrow(name: str, ends: Array) -> Json:
    """`ends` is [frame, tail or tip, x or y]."""
    width, size = (4.5, 19) if name == TAKEN else (2.5, 14)
    head = {"symbol": "arrow", "angleref": "previous", "size": size, "opacity": [0, 1]}
    ends = np.where(np.isnan(ends).any(axis=(1, 2), keepdims=True), np.nan, ends)
    frames = {"x": ends[..., 0], "y": ends[..., 1]}
    style: Json = {"mode": "lines+markers", "marker": head, "meta": {"frames": frames}}
    return line(name, [], [], COLOURS[name], width, hoverinfo="skip", hovertemplate=None, **style)


def _scale_note(right: float, top: float, labels: list[list[str]]) -> Json:
    return {
        "type": "scatter",
        "name": "Scale of the arrows",
        "mode": "text",
        "x": [right],
        "y": [top],
        "meta": {"frames": {"customdata": labels}},
        "texttemplate": "%{customdata}",
        "textposition": "bottom left",
        "hoverinfo": "skip",
        "showlegend": False,
    }
