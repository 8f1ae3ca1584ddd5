"""The values at which a slider stops. They are round, and the same for every visitor."""

import math
from functools import lru_cache

from core.settings.base import Settings
from core.settings.fields import Number, resolve

# About evenly spread on a logarithmic scale, and about a pixel apart on the rate's slider.
LOG_DIGITS = (*range(10, 20), *range(20, 50, 2), 50, 52, 55, 58, 60, 65, 70, 75, 80, 85, 90, 95)
SMALLEST_BESIDE_ZERO = 1e-4


def slider_stops(settings: Settings, name: str) -> tuple[float, ...]:
    field = settings.fields()[name]
    assert isinstance(field, Number) and field.slider
    low, high = field.bounds(settings)
    low = max(low, resolve(field.slider.low, settings))
    high = min(high, resolve(field.slider.high, settings))
    return _stops(field.slider.scale, low, high, field.whole)


@lru_cache(maxsize=256)
def _stops(scale: str, low: float, high: float, whole: bool) -> tuple[float, ...]:
    inside = [stop for stop in _SCALES[scale](low, high) if low < stop < high]
    stops = {round(stop) if whole else float(stop) for stop in (low, *inside, high)}
    return tuple(sorted(stops))


def _linear(low: float, high: float) -> list[float]:
    power = math.floor(math.log10((high - low) / 30))
    first, last = math.ceil(low / 10**power), math.floor(high / 10**power)
    return [float(f"{multiple}e{power}") for multiple in range(first, last + 1)]


def _logarithmic(low: float, high: float) -> list[float]:
    powers = range(math.floor(math.log10(low or SMALLEST_BESIDE_ZERO)), math.ceil(math.log10(high)))
    return [float(f"{digits}e{power - 1}") for power in powers for digits in LOG_DIGITS]


def _doubling(low: float, high: float) -> list[float]:
    return [*range(1, 8), *(2**power for power in range(3, math.ceil(math.log2(high))))]


def _near_one(low: float, high: float) -> list[float]:
    return [round(1 - rest, 6) for rest in _logarithmic(SMALLEST_BESIDE_ZERO, 1)]


_SCALES = {"linear": _linear, "log": _logarithmic, "doubling": _doubling, "near_one": _near_one}
