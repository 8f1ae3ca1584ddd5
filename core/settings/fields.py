"""The kinds of setting. Controls, links and validation all follow from these declarations."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from core.formatting import exact

Bound = float | Callable[[Any], float]


@dataclass(frozen=True)
class Field(ABC):
    label: str
    help: str
    when: Callable[[Any], bool] = field(default=lambda settings: True, kw_only=True)

    @abstractmethod
    def accept(self, value: Any, settings: Any) -> Any:
        """Return the value, parsed if it is a link's text. A ValueError says what is allowed."""

    def fallback(self, rejected: Any, default: Any, settings: Any) -> Any:
        return default

    def as_text(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Slider:
    """Its ends are the setting's own, unless only a part of that range is of everyday use."""

    scale: Literal["linear", "log", "doubling", "near_one"]
    low: Bound = -math.inf
    high: Bound = math.inf


LINEAR, LOG, DOUBLING = Slider("linear"), Slider("log"), Slider("doubling")
NEAR_ONE = Slider("near_one")  # for shares such as 0.9, 0.99 and 0.999


@dataclass(frozen=True)
class Number(Field):
    """A bound may depend on the settings that are declared before this one."""

    low: Bound
    high: Bound
    whole: bool = False
    slider: Slider | None = None
    automatic: Callable[[Any], float] | None = None  # the value in force while it is None

    def bounds(self, settings: Any) -> tuple[float, float]:
        low, high = resolve(self.low, settings), resolve(self.high, settings)
        return (int(low), int(high)) if self.whole else (float(low), float(high))

    def accept(self, value: Any, settings: Any) -> float | None:
        if value in (None, "automatic") and self.automatic:
            return None
        low, high = self.bounds(settings)
        number = _as_number(value)
        if not low <= number <= high or (self.whole and not number.is_integer()):
            kind = "a whole number" if self.whole else "a number"
            raise ValueError(f"it must be {kind} from {self.as_text(low)} to {self.as_text(high)}")
        return int(number) if self.whole else number

    def fallback(self, rejected: Any, default: Any, settings: Any) -> float | None:
        """The nearest allowed number, or the default for what is no number at all."""
        number = _as_number(rejected)
        if not math.isfinite(number):
            if default is None:
                return None
            number = default
        low, high = self.bounds(settings)
        nearest = min(max(number, low), high)
        return round(nearest) if self.whole else float(nearest)

    def as_text(self, value: Any) -> str:
        if value is None:
            return "automatic"
        return exact(value)


@dataclass(frozen=True)
class Choice(Field):
    options: Mapping[str, str]  # name in a link → label on screen

    def accept(self, value: Any, settings: Any) -> str:
        if value not in self.options:
            raise ValueError(f"it must be one of {', '.join(self.options)}")
        return str(value)


@dataclass(frozen=True)
class Switch(Field):
    def accept(self, value: Any, settings: Any) -> bool:
        if self.as_text(value) not in ("true", "false"):
            raise ValueError("it must be true or false")
        return self.as_text(value) == "true"

    def as_text(self, value: Any) -> str:
        return str(value).lower()


@dataclass(frozen=True)
class Text(Field):
    check: Callable[[str], object]
    phrase: Callable[[str], str] = str  # the value in a legend or on a button

    def accept(self, value: Any, settings: Any) -> str:
        self.check(value)
        return str(value)


def setting(default: Any, declaration: Field) -> Any:
    return field(default=default, metadata={"declaration": declaration})


def resolve(bound: Bound, settings: Any) -> float:
    return bound(settings) if callable(bound) else bound


def _as_number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        return math.nan
