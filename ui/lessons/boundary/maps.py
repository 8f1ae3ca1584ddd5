"""What each unit responds to, all over the plane, as small pictures of one byte a pixel."""

import base64
import zlib

import numpy as np
import torch
from torch import Tensor

from core.lessons.boundary.model import EDGE, to_inputs
from core.lessons.boundary.settings import BoundarySettings
from core.training.history import Array
from ui.charts.parts import Json

SUREST_SCORE = 12  # a larger one looks no different
FRAMES_AT_ONCE = 16  # few enough to stay in the processor's cache
MANY_UNITS = 16  # more are drawn smaller, and get fewer pixels
UNIT_LEVELS, OUTPUT_LEVELS = 20, 100  # shades of each colour


def feature_maps(settings: BoundarySettings) -> Json:
    side = 24
    values = _grid(settings, side).T[None]
    return packed(_levels(_stretched(values), UNIT_LEVELS), side, UNIT_LEVELS)


def unit_maps(settings: BoundarySettings, weights: Array) -> Json:
    units, network = sum(settings.hidden_widths), settings.network
    side = 12 if units > MANY_UNITS else 18
    grid, parts = _grid(settings, side), []
    for part in _in_parts(weights):
        sums = torch.cat(network.sums(part, grid), dim=1)[:, :units]
        outputs = network.activate(sums)
        is_bounded = settings.activation in ("tanh", "sigmoid")
        parts.append(_levels(outputs if is_bounded else _stretched(outputs), UNIT_LEVELS))
    return packed(np.concatenate(parts), side, UNIT_LEVELS)


def output_map(settings: BoundarySettings, weights: Array) -> Json:
    side = 40 if sum(settings.hidden_widths) > MANY_UNITS else 48
    grid = _grid(settings, side)
    scores = torch.cat([settings.network.sums(part, grid)[-1] for part in _in_parts(weights)])
    # Each frame has its own scale, so that even a faint boundary is smooth.
    largest = scores.nan_to_num().abs().amax(dim=2, keepdim=True).clamp(max=SUREST_SCORE)
    levels = _levels(scores / largest, OUTPUT_LEVELS)
    return packed(levels, side, OUTPUT_LEVELS) | {"largest": largest.ravel().numpy()}


def packed(levels: Array, side: int, top: int) -> Json:
    """`levels` are [frame, map, pixel], from -top to top. Frames differ little, so only the
    change from each to the next is sent. static/boundary/maps.js unpacks it."""
    changes = np.diff(levels, axis=0, prepend=np.int8(0))
    data = base64.b64encode(zlib.compress(changes.tobytes(), level=1)).decode()
    return {"data": data, "count": levels.shape[1], "side": side, "top": top}


def _grid(settings: BoundarySettings, side: int) -> Tensor:
    """The features at each pixel, row by row from the top. The outer pixels are on the edge."""
    x, y = np.meshgrid(np.linspace(-EDGE, EDGE, side), np.linspace(EDGE, -EDGE, side))
    return to_inputs(x.ravel(), y.ravel(), settings.feature_names)


def _in_parts(weights: Array) -> list[Array]:
    return np.split(weights, range(FRAMES_AT_ONCE, len(weights), FRAMES_AT_ONCE))


def _stretched(values: Tensor) -> Tensor:
    """Values that have no limit of their own are drawn against each map's largest."""
    return values / values.abs().amax(dim=2, keepdim=True)


def _levels(shares: Tensor, top: int) -> Array:
    return (shares.nan_to_num().clamp(-1, 1) * top).round().to(torch.int8).numpy()
