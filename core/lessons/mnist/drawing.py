"""Turns a drawing into an image like MNIST's own."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from core.training.history import Array

Stroke = Sequence[Sequence[float]]

DIGIT, FRAME = 20, 28
CANVAS = 200
SPECK = 0.15  # of the largest stroke's extent
PEN = 28  # MNIST's strokes are about an eighth as wide as its digits are tall


def without_specks(strokes: Sequence[Stroke]) -> list[Stroke]:
    """A stray tap is far shorter than any stroke of the digit, and would move and shrink it."""
    sizes = [np.ptp(np.array(stroke, dtype=float), axis=0).max() for stroke in strokes]
    return [one for one, size in zip(strokes, sizes, strict=True) if size >= SPECK * max(sizes)]


def ink(strokes: Sequence[Stroke]) -> Array:
    """Redraw at one size, so that a small digit's pen is no fatter than a large one's."""
    strokes = without_specks(strokes)
    points = np.concatenate([np.array(stroke, dtype=float) for stroke in strokes])
    corner, scale = points.min(axis=0), CANVAS / max(np.ptp(points, axis=0).max(), 1)
    image = Image.new("L", (CANVAS + 2 * PEN, CANVAS + 2 * PEN))
    pen = ImageDraw.Draw(image)
    for stroke in strokes:
        path = [(x, y) for x, y in (np.array(stroke) - corner) * scale + PEN]
        pen.line(path, fill=255, width=PEN)
        for point in path:
            pen.circle(point, PEN / 2, fill=255)
    return np.asarray(image)


def like_mnist(pixels: Array) -> Array:
    """Fit the ink into 20×20, keeping its proportions, then centre its mass in 28×28."""
    image = Image.fromarray(pixels)
    frame = Image.new("L", (FRAME, FRAME))
    box = Image.fromarray(pixels > pixels.max() / 4).getbbox()
    if box is None:
        return np.array(frame)
    digit = image.crop(box)
    width, height = (max(1, round(side * DIGIT / max(digit.size))) for side in digit.size)
    digit = digit.resize((width, height), Image.Resampling.LANCZOS)
    mass = np.asarray(digit, dtype=float) + 1e-9
    row, column = (np.average(indices, weights=mass) for indices in np.indices(mass.shape))
    frame.paste(digit, (round(FRAME / 2 - column), round(FRAME / 2 - row)))
    return np.array(frame)
