"""The settings that are lists: how each is written in a link, and its limits."""

import re
from dataclasses import dataclass
from typing import Any

from core.lessons.boundary.model import EDGE, FEATURES
from core.settings.fields import Text

MOST_LAYERS, MOST_UNITS, MOST_BY_HAND = 6, 8, 40
LABELS = {"orange": 0, "blue": 1}

_COORDINATE = r"(-?[0-9]{1,3}(?:\.[0-9]{1,6})?)"
_POINT = re.compile(rf"{_COORDINATE}:{_COORDINATE}:(blue|orange)")


def _entries(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _whole_numbers(text: str, example: str) -> tuple[int, ...]:
    if not all(re.fullmatch("[0-9]{1,9}", entry) for entry in _entries(text)):
        raise ValueError(f"it must read like {example}")
    return tuple(map(int, _entries(text)))


def read_widths(text: str) -> tuple[int, ...]:
    if text.strip().lower() == "none":
        return ()
    widths = _whole_numbers(text, "4,2 or none")
    if not widths or 0 in widths:
        raise ValueError("each layer needs a unit, and no hidden layer is written none")
    if len(widths) > MOST_LAYERS:
        raise ValueError(f"reduce the layers to {MOST_LAYERS} or fewer")
    if max(widths) > MOST_UNITS:
        raise ValueError(f"reduce each layer to {MOST_UNITS} units or fewer")
    return widths


def read_features(text: str) -> tuple[str, ...]:
    names = set(_entries(text))
    if not names or not names <= FEATURES.keys():
        raise ValueError(f"it must list one or more of {', '.join(FEATURES)}")
    return tuple(name for name in FEATURES if name in names)


def read_added(text: str) -> tuple[tuple[float, float, int], ...]:
    entries, points = _entries(text), []
    if len(entries) > MOST_BY_HAND:
        raise ValueError(f"a link holds {MOST_BY_HAND} added points, so remove one first")
    for entry in entries:
        match = _POINT.fullmatch(entry)
        if not match:
            raise ValueError("it must read like 1.5:-2:blue,0:3:orange")
        x, y = float(match[1]), float(match[2])
        if max(abs(x), abs(y)) > EDGE:
            raise ValueError(f"x and y must be from -{EDGE} to {EDGE}")
        points.append((x, y, LABELS[match[3]]))
    return tuple(points)


def read_removed(text: str) -> tuple[int, ...]:
    return _whole_numbers(text, "3,17")


def most_removed(points: int) -> int:
    """It leaves points to train on and points to validate with."""
    return min(MOST_BY_HAND, points // 4)


@dataclass(frozen=True)
class RemovedPoints(Text):
    def accept(self, value: Any, settings: Any) -> str:
        most = most_removed(settings.points)
        if len(read_removed(value)) > most:
            raise ValueError(f"at most {most} of {settings.points} points can be removed")
        return str(value)

    def fallback(self, rejected: Any, default: Any, settings: Any) -> str:
        """The old list may itself be too long, once there are fewer points."""
        return ",".join(_entries(default)[: most_removed(settings.points)])
