"""Digits and weights as small pictures."""

import numpy as np
from PIL import Image, ImageColor

from core.training.history import Array
from ui.charts.parts import HELD_OUT, MODEL
from ui.charts.pictures import data_url

SIGN_COLOURS = {"positive": ImageColor.getrgb(MODEL), "negative": ImageColor.getrgb(HELD_OUT)}


def picture_url(pixels: Array) -> str:
    return data_url(Image.fromarray(pixels))


def signed_picture(values: Array) -> Array:
    """Its hue is the sign. Near zero the page shows through, be it light or dark."""
    colours = np.where(values[..., None] > 0, SIGN_COLOURS["positive"], SIGN_COLOURS["negative"])
    opacity = 255 * np.abs(values) / max(np.abs(values).max(), 1e-30)
    return np.dstack([colours, opacity]).astype(np.uint8)
