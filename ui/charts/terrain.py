"""A height map as a picture behind a chart. Unlike Plotly's contours, it is never redrawn."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from core.training.history import Array
from ui.charts.parts import Json, axis, padded
from ui.charts.pictures import data_url

BANDS = 14
PIXELS = 560
LOW, HIGH = np.array([40, 170, 160]), np.array([235, 190, 80])  # valleys and peaks
COLOUR_SCALE = [[0, "rgb(40,170,160)"], [1, "rgb(235,190,80)"]]


def levels_of(heights: Array) -> Array:
    """From 0 to 1. Evenly spaced contours would crowd onto the walls and leave the valley blank."""
    low, high = padded(heights, share=1e-9)
    levels: Array = np.log1p(200 * (heights - low) / (high - low)) / np.log1p(200)
    return levels


def terrain_picture(heights: Array) -> str:
    """`heights` is [y, x]. The picture lets the page through, so it suits light and dark."""
    levels = levels_of(heights)[::-1]
    smooth = _enlarged(np.nan_to_num(levels, nan=1), Image.Resampling.BICUBIC)
    bands = (smooth * BANDS).clip(0, BANDS - 1).astype(np.uint8)
    on_a_line = (bands != np.roll(bands, 1, axis=0)) | (bands != np.roll(bands, 1, axis=1))
    on_a_line[0], on_a_line[:, 0] = False, False
    line, nothing = BANDS, BANDS + 1
    bands[on_a_line] = line
    bands[_enlarged(np.isnan(levels), Image.Resampling.NEAREST) > 0] = nothing
    shares = np.linspace(0, 1, BANDS)[:, None]
    colours = [[*colour, 110] for colour in (LOW + shares * (HIGH - LOW)).astype(int).tolist()]
    picture = Image.fromarray(bands)
    picture.putpalette(
        np.array([*colours, [140, 146, 150, 200], [0] * 4], np.uint8).tobytes(), "RGBA"
    )
    return data_url(picture)


def _enlarged(values: Array, resampling: Image.Resampling) -> Array:
    return np.asarray(
        Image.fromarray(values.astype(np.float32)).resize((PIXELS, PIXELS), resampling)
    )


def backdrop(picture: str, x_range: Sequence[float], y_range: Sequence[float]) -> Json:
    """An entry of a layout's `images`."""
    (left, right), (bottom, top) = x_range, y_range
    place = {
        "xref": "x",
        "yref": "y",
        "x": left,
        "y": top,
        "sizex": right - left,
        "sizey": top - bottom,
    }
    return place | {"source": picture, "sizing": "stretch", "layer": "below"}


def map_axes(titles: Sequence[str], x_range: Sequence[float], y_range: Sequence[float]) -> Json:
    """With one scale on both, so that a path's angles are true."""
    style = {"showgrid": False, "zeroline": False, "constrain": "domain"}
    return {
        "xaxis": axis(titles[0], x_range, **style),
        "yaxis": axis(titles[1], y_range, scaleanchor="x", **style),
    }
