"""Small tables to try the page on. Each is a pure function, so it is the same for everyone."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.data import IRIS_FILE
from core.lessons.own_data.lesson import LINEAR_MODEL, SMALL_NETWORK, WIDE_NETWORK
from core.training.history import Array


@dataclass(frozen=True)
class Example:
    title: str
    teaser: str
    file_name: str
    content: Callable[[], bytes]
    preset: str | None = None  # that it opens with. Without one, the controls stay as they are.


def straight_line() -> bytes:
    draw = np.random.RandomState(0)
    hours = draw.uniform(0, 10, 60).round(1)
    return _csv(hours=hours, score=(35 + 5 * hours + draw.normal(0, 5, 60)).round())


def noisy_sine() -> bytes:
    """Few rows, so that a network can pass through them all.

    The seed is one whose few validation rows all show the harm, so that the verdict can be sure.
    """
    draw = np.random.RandomState(29994)
    x = draw.permutation(np.linspace(0, 2 * np.pi, 34))
    y = np.sin(x) + draw.normal(0, 0.35, len(x))
    return _csv(x=x.round(2), y=y.round(2))


def two_rings() -> bytes:
    draw = np.random.RandomState(0)
    is_outer = np.arange(200) % 2 == 1
    radius = np.where(is_outer, 2, 1) + draw.normal(0, 0.15, 200)
    angle = draw.uniform(0, 2 * np.pi, 200)
    x, y = (radius * np.cos(angle)).round(2), (radius * np.sin(angle)).round(2)
    return _csv(east=x, north=y, ring=np.where(is_outer, "outer", "inner"))


def _csv(**columns: Array) -> bytes:
    rows = [tuple(columns), *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


EXAMPLES = {
    "line": Example(
        "Straight line",
        "Made-up test scores by hours of study. A line is enough.",
        "straight_line.csv",
        straight_line,
        LINEAR_MODEL,
    ),
    "sine": Example(
        "Noisy sine",
        "A wide network learns the wave, then the noise: overfitting.",
        "noisy_sine.csv",
        noisy_sine,
        WIDE_NETWORK,
    ),
    "rings": Example(
        "Two rings",
        "No line can part these two classes. A hidden layer can.",
        "two_rings.csv",
        two_rings,
        SMALL_NETWORK,
    ),
    "iris": Example(
        "Iris flowers",
        "150 real flowers of three species, each measured four ways.",
        IRIS_FILE.name,
        IRIS_FILE.read_bytes,
    ),
}
