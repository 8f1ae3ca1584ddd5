"""A function of two variables, as a contour map or as a surface, with paths on it."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from core.lessons.gradient_descent.landscapes import Landscape, describe_point
from core.lessons.gradient_descent.settings import DescentSettings
from core.training.history import Array, History
from ui.charts.parts import (
    BY_INDEX,
    THIS_STEP,
    Curve,
    Json,
    axis,
    dots,
    ghost_line,
    line,
    padded,
    panel,
)
from ui.charts.terrain import COLOUR_SCALE, backdrop, levels_of, map_axes, terrain_picture
from ui.lessons.gradient_descent.arrows import arrows_on_map

Descents = Sequence[Curve[DescentSettings]]

HOVER = "x %{x:.4~g}, y %{y:.4~g}: %{z:.6~g}<extra></extra>"


def contour_panel(curves: Descents, steps: Array, is_preview: bool) -> Json:
    landscape = curves[0].settings.landscape
    layout = map_axes("xy", *landscape.ranges)
    if not is_preview:  # no slider moves the terrain
        layout["images"] = [backdrop(_picture(landscape), *landscape.ranges)]
    traces = _paths(curves, steps, "xy")
    if curves[0].history.epochs_done:
        traces += arrows_on_map(curves[0], steps)
    width, height = (high - low for low, high in landscape.ranges)
    return panel(traces, _alt(curves[0]), **layout) | {"grow": 12 if width > 1.5 * height else 1}


def surface_panel(curves: Descents, steps: Array, is_preview: bool) -> Json:
    landscape = curves[0].settings.landscape
    x, y, heights = _terrain(landscape)
    ground: Json = {
        "type": "surface",
        "x": x,
        "y": y,
        "z": heights.astype(np.float32),
        "surfacecolor": levels_of(heights).round(3),
        "hovertemplate": HOVER,
        "colorscale": COLOUR_SCALE,
        "opacity": 0.8,
        "showscale": False,
    }
    if is_preview:
        ground = {"unchanged": True}
    paths = [
        trace
        | {"type": "scatter3d", "marker": trace["marker"] | {"size": trace["marker"]["size"] / 2}}
        for trace in _paths(curves, steps, "xyz")
    ]
    spans = {"x": landscape.ranges[0], "y": landscape.ranges[1], "z": padded(heights)}
    scene: Json = {
        f"{name}axis": axis("f" if name == "z" else name, span, nticks=5, showbackground=False)
        for name, span in spans.items()
    }
    scene |= {"aspectmode": "cube", "camera": {"eye": {"x": 1.2, "y": -1.6, "z": 1.3}}}
    margin = dict.fromkeys("lrtb", 0)
    return panel([ground, *paths], _alt(curves[0]), scene=scene, margin=margin)


def _paths(curves: Descents, steps: Array, axes: str) -> list[Json]:
    landscape, ghost, traces = curves[0].settings.landscape, curves[0].ghost, []
    if ghost and ghost.epochs:
        style: Json = {"meta": BY_INDEX, "marker": {"size": 0}}
        traces.append(ghost_line([], [], **style) | _path(landscape, ghost, axes))
    for curve in reversed(curves):
        if not curve.history.epochs:
            continue
        path = _path(landscape, curve.history, axes)
        style = {"mode": "lines+markers", "marker": {"size": 5}, "dash": curve.dash}
        trail = line(curve.label, [], [], curve.colour, 2.5, meta=BY_INDEX, **style)
        reached = np.minimum(steps, curve.history.epochs_done)
        frames = {name: values[reached, None] for name, values in path.items()}
        colour = THIS_STEP if len(curves) == 1 else curve.colour
        head = dots("Position", [], [], colour, 15, meta={"frames": frames})
        if len(curves) > 1:
            head |= {"legendgroup": trail["name"], "showlegend": False}
        traces += [trail | path, head]
    return traces


def _path(landscape: Landscape, history: History, axes: str) -> dict[str, Array]:
    near, columns = (
        landscape.is_near(history.positions, reach=100),
        {"x": "x", "y": "y", "z": "loss"},
    )
    return {name: np.where(near, history.epochs[columns[name]], np.nan) for name in axes}


def _alt(curve: Curve[DescentSettings]) -> str:
    alt = f"The landscape {curve.settings.landscape.formula}, from green valleys to yellow heights."
    if not curve.history.epochs:
        return alt
    start, end = (describe_point(point) for point in curve.history.positions[[0, -1]].tolist())
    return f"{alt} The path leads from {start} to {end}."


@lru_cache(maxsize=16)
def _terrain(landscape: Landscape) -> tuple[Array, Array, Array]:
    x, y = landscape.grids(81)
    return x, y, landscape.heights(x, y)


@lru_cache(maxsize=16)
def _picture(landscape: Landscape) -> str:
    return terrain_picture(landscape.heights(*landscape.grids(141)))
