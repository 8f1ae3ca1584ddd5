"""Walk downhill on a formula: a model with one parameter and no data."""

import math
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from core.fields import Bound, Choice, Number, Text, setting
from core.formula import NAMES, parse
from core.history import Failure, Record
from core.landscapes import LANDSCAPES, Landscape, describe_point
from core.lesson import Lesson
from core.minima import sharpness, surroundings
from core.problem import Examples, Problem, Update
from core.settings import Settings, learning_rate, run_length

CUSTOM = "Your own formula"


def _is_custom(settings: "DescentSettings") -> bool:
    return settings.function == "custom"


def _is_custom_surface(settings: "DescentSettings") -> bool:
    return _is_custom(settings) and settings.landscape.is_surface


def _edge(default: float, label: str, low: Bound, high: float, when: Any) -> Any:
    meaning = "An end of the range that is drawn. Steps may leave it."
    return setting(float(default), Number(label, meaning, low, high, when=when))


@dataclass(frozen=True, kw_only=True)
class DescentSettings(Settings):
    unit = "step"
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
            "The x at which the descent begins. Clicking the chart sets it too.",
            lambda s: s.landscape.ranges[0][0],
            lambda s: s.landscape.ranges[0][1],
            slider="linear",
        ),
    )
    start_y: float = setting(
        1.0,
        Number(
            "Start y",
            "The y at which the descent begins.",
            lambda s: s.landscape.ranges[-1][0],
            lambda s: s.landscape.ranges[-1][1],
            slider="linear",
            when=lambda s: s.landscape.is_surface,
        ),
    )

    @property
    def landscape(self) -> Landscape:
        if self.function != "custom":
            return LANDSCAPES[self.function]
        ranges = ((self.x_min, self.x_max), (self.y_min, self.y_max))
        return Landscape(CUSTOM, self.formula, ranges[: 1 + ("y" in parse(self.formula).variables)])

    @property
    def start_point(self) -> list[float]:
        return [self.start, self.start_y][: len(self.landscape.ranges)]

    @property
    def good_rates(self) -> tuple[float, float]:
        low, high = self.landscape.ranges[0]
        return 1 / sharpness(self.landscape), (high - low) / 60

    def reports(self, column: str) -> bool:
        return column != "y" or self.landscape.is_surface

    def problem(self) -> Problem:
        return DescentProblem(self)


class Walker(nn.Module):
    """Its weights are its position, and its prediction is the height there."""

    def __init__(self, landscape: Landscape, start: list[float]) -> None:
        super().__init__()
        self.landscape = landscape
        self.position = nn.Parameter(torch.tensor(start, dtype=torch.float64))

    def forward(self, no_inputs: Tensor) -> Tensor:
        return self.landscape.height(*self.position.unbind())


class DescentProblem(Problem):
    model: Walker

    def __init__(self, settings: DescentSettings) -> None:
        super().__init__()
        self.landscape = settings.landscape
        self.model = Walker(self.landscape, settings.start_point)
        self.last_good_position = settings.start_point
        self.loss_fn = lambda height, no_targets: height
        self.training = Examples(torch.empty(1, 0), torch.empty(1, 0))

    def observe(self, update: Update) -> Record:
        assert self.model.position.grad is not None
        slopes = self.model.position.grad.tolist()
        return {f"slope_{name}": slope for name, slope in zip("xy", slopes, strict=False)}

    def evaluate(self) -> Record:
        position, height = self.model.position.tolist(), self.model(self.training.inputs).item()
        if math.isfinite(height):
            self.last_good_position = position
        return {"loss": height, **dict(zip("xy", position, strict=False))}

    def explain_failure(self, update: int) -> Failure:
        position, before = self.model.position.detach(), self.last_good_position
        point = dict(zip("xy", position, strict=False))
        if reason := self.landscape.expression.undefined_because(point):
            cause = (
                f"{describe_point(position.tolist())} is outside the function's domain: {reason}"
            )
            return Failure(update, cause, outside_domain=True)
        if not position.isfinite().all() and self.landscape.is_near(before):
            cause = f"the function has no finite slope at {describe_point(before)}"
            return Failure(update, cause, outside_domain=True)
        return super().explain_failure(update)

    def conclude(self) -> Record:
        return surroundings(self.landscape, self.last_good_position)

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"last_good_position": self.last_good_position}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        super().load_state_dict(state)
        self.last_good_position = state["last_good_position"]


_PARABOLA = DescentSettings(function="parabola", start=5, steps=10)

DESCENT = Lesson(
    name="gradient_descent",
    title="Gradient descent",
    question="How do you find the valley when you can only feel the slope?",
    presets={
        "Find the valley": DescentSettings(),
        "Wrong valley": DescentSettings(start=-3, lr=0.01),
        "Never settles": DescentSettings(lr=0.055),
        "Off the mountain": DescentSettings(lr=0.2),
        "Just right": _PARABOLA.but(lr=0.2),
        "Too small": _PARABOLA.but(lr=0.002),
        "Overshoots": _PARABOLA.but(lr=0.9),
        "Too large": _PARABOLA.but(lr=1.1),
        "Narrow valley": DescentSettings(function="valley", start=-4.5, start_y=1.5, lr=0.09),
        "Saddle": DescentSettings(function="saddle", start=-1.8, start_y=0.001),
        "Rosenbrock": DescentSettings(function="rosenbrock", start_y=2.5, lr=0.001, steps=1000),
        "Himmelblau": DescentSettings(function="himmelblau", start=0, start_y=-2, lr=0.01),
        CUSTOM: DescentSettings(function="custom", start=3),
    },
    headlines={"Final x": "x", "Final y": "y", "Final f(x)": "loss"},
)
