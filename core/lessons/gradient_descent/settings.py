"""Which function is descended, from where, and for how long."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from torch import Tensor

from core.lessons.gradient_descent.formula import NAMES, parse
from core.lessons.gradient_descent.landscapes import LANDSCAPES, Landscape
from core.lessons.gradient_descent.minima import sharpness
from core.lessons.gradient_descent.model import Walker, make_data, make_model
from core.lessons.gradient_descent.problem import DescentProblem
from core.settings.fields import LINEAR, Bound, Choice, Number, Text, setting
from core.training.settings import RunSettings, learning_rate, run_length

CUSTOM = "Your own formula"


def _is_custom(settings: "DescentSettings") -> bool:
    return settings.function == "custom"


def _is_custom_surface(settings: "DescentSettings") -> bool:
    return _is_custom(settings) and settings.landscape.is_surface


def _edge(default: float, label: str, low: Bound, high: float, when: Any) -> Any:
    meaning = "An end of the range that is drawn. Steps may leave it."
    return setting(float(default), Number(label, meaning, low, high, when=when))


@dataclass(frozen=True, kw_only=True)
class DescentSettings(RunSettings):
    length_setting = "steps"
    epoch_name = update_name = "step"
    loss_name = "loss"

    lr: float = learning_rate(0.05, low=1e-5)
    steps: int = run_length(100, 1000, "The number of updates.", label="Steps")
    function: str = setting(
        "mountain",
        Choice(
            "Function",
            "The landscape to descend. Its height is the loss.",
            {name: landscape.label for name, landscape in LANDSCAPES.items()} | {"custom": CUSTOM},
        ),
    )
    formula: str = setting(
        "sin(3x) + x²/4",
        Text(
            "Formula",
            "In x, or in x and y, as on paper: 2x^2 cos(x) - 5x. "
            f"It knows {', '.join(sorted(NAMES))}.",
            parse,
            when=_is_custom,
        ),
    )
    x_min: float = _edge(-5, "x from", -1000, 999, _is_custom)
    x_max: float = _edge(5, "x to", lambda s: s.x_min + 0.01, 1000, _is_custom)
    y_min: float = _edge(-5, "y from", -1000, 999, _is_custom_surface)
    y_max: float = _edge(5, "y to", lambda s: s.y_min + 0.01, 1000, _is_custom_surface)
    start: float = setting(
        -1.0,
        Number(
            "Start",
            "The x at which the descent begins. Its handle on the chart can be dragged too.",
            lambda s: s.landscape.ranges[0][0],
            lambda s: s.landscape.ranges[0][1],
            slider=LINEAR,
        ),
    )
    start_y: float = setting(
        1.0,
        Number(
            "Start y",
            "The y at which the descent begins.",
            lambda s: s.landscape.ranges[-1][0],
            lambda s: s.landscape.ranges[-1][1],
            slider=LINEAR,
            when=lambda s: s.landscape.is_surface,
        ),
    )

    @property
    def landscape(self) -> Landscape:
        if self.function != "custom":
            return LANDSCAPES[self.function]
        ranges = ((self.x_min, self.x_max), (self.y_min, self.y_max))
        is_surface = "y" in parse(self.formula).variables
        return Landscape(CUSTOM, self.formula, ranges if is_surface else ranges[:1])

    @property
    def start_point(self) -> list[float]:
        return [self.start, self.start_y][: len(self.landscape.ranges)]

    @property
    def good_rates(self) -> tuple[float, float]:
        low, high = self.landscape.ranges[0]
        return 1 / sharpness(self.landscape), (high - low) / 60

    @property
    def loss_identity(self) -> object:
        return self.landscape.formula

    @property
    def model_factory(self) -> partial[Walker]:
        return partial(make_model, f=self.landscape, start=tuple(self.start_point))

    @property
    def blank_sample(self) -> Tensor:
        return make_data()[0]

    def problem(self) -> DescentProblem:
        return DescentProblem(self.model_factory(), self.landscape)
