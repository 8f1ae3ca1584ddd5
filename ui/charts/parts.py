"""What every figure is made of. The browser's side of these names is in static/panel.js."""

import html
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

import numpy as np

from core.training.history import Array, History
from core.training.settings import S

Json = dict[str, Any]

# After Okabe and Ito's colour-blind-safe set, adjusted to show on both white and black.
MODEL = "#2a83d6"  # the current run, and anything measured on training data
HELD_OUT = "#d98500"  # validation and test data
THIS_STEP = "#d6402a"  # the update being shown, and mistakes
DATA = "#858b94"
RATE = "#009e73"
CLASSES = (("#a463c9", "circle"), ("#2fa3b5", "square"), ("#98942c", "diamond"))

KEPT = ("#d98500", "#009e73", "#c765a0", "#8a6ad8", "#858b94", "#2fa3b5", "#98942c", "#a9683c")
DASHES = ("solid", "dash", "dot")

POINTS_PER_LINE = 1000
BY_TIME, BY_INDEX = {"times": "x"}, {"times": "index"}
GHOST = "Without the last change"


@dataclass(frozen=True)
class Curve(Generic[S]):
    """A run as it is drawn."""

    settings: S
    history: History
    label: str = "This run"
    colour: str = MODEL
    dash: str = "solid"
    repeats: tuple[History, ...] = ()  # the same run with other seeds
    rank: int = 0  # its place among the compared runs, from 1, once all have ended
    is_sound: bool = True  # or else its losses mean nothing, and must not stretch a shared axis
    ghost: History | None = None  # the path that it was on before its rate was last steered
    companion: History | None = None  # of `settings.companion`


def line(name: str, x: Any, y: Any, colour: str, width: float = 3, /, **more: Any) -> Json:
    style = {"color": colour, "width": width, "dash": more.pop("dash", "solid")}
    style["shape"] = more.pop("shape", "linear")
    return _trace(name, x, y, {"mode": "lines", "line": style, **more})


def dots(name: str, x: Any, y: Any, colour: str, size: float = 10, /, **more: Any) -> Json:
    marker = {"color": colour, "size": size, **more.pop("marker", {})}
    return _trace(name, x, y, {"mode": "markers", "marker": marker, **more})


def ghost_line(x: Any, y: Any, /, **more: Any) -> Json:
    return line(GHOST, x, y, DATA, 2, opacity=0.6, dash="dot", **more)


def _trace(name: str, x: Any, y: Any, more: Json) -> Json:
    hover = "%{x:.6~g}, %{y:.7~g}<extra>%{fullData.name}</extra>"
    return {"type": "scatter", "name": plain(name), "x": x, "y": y, "hovertemplate": hover} | more


def plain(text: str) -> str:
    """Plotly reads names and titles as a subset of HTML."""
    return html.escape(text, quote=False)


def axis(title: str, span: Sequence[float] | None = None, **more: Any) -> Json:
    return {"title": {"text": plain(title)}, "range": span and list(span), **more}


def padded(values: Array, share: float = 0.06) -> list[float]:
    finite = values[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 1.0)
    margin = (high - low) * share or abs(high) * share or 1
    return [low - margin, high + margin]


def panel(traces: list[Json], alt: str, clickable: bool = False, **layout: Any) -> Json:
    return {"data": traces, "layout": layout, "alt": alt, "clickable": clickable}


def thin(values: Array, limit: int = POINTS_PER_LINE, planned: int = 0) -> Array:
    """The indices to draw: each stretch's lowest and highest value, so that no spike is lost.

    Stretches are cut to fit the `planned` length, so a growing curve's points stay put.
    """
    length = max(len(values), planned)
    if length <= limit + 1 or len(values) < 3:
        return np.arange(len(values))
    size = math.ceil(length / (limit // 2 - 1))
    stretches = np.pad(values, (0, -len(values) % size), mode="edge").reshape(-1, size)
    starts = np.arange(len(stretches)) * size
    extremes = [starts + stretches.argmin(axis=1), starts + stretches.argmax(axis=1)]
    return np.unique(np.concatenate([[0, len(values) - 1], *extremes]))


def player(curve: Curve[Any], times: Array, captions: list[str]) -> Json:
    """Playback over frames. A trace's `meta` says how it follows them: `times` reveals its
    points as their x or their index comes, and `frames` holds new values for each frame."""
    updates = np.rint(times * curve.settings.updates_per_epoch).astype(int)
    return {"times": times, "captions": captions, "updates": updates}
