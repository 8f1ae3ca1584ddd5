"""Walk downhill on a formula: a model with one parameter and no data."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from core.fields import Choice, Number, setting
from core.history import Record
from core.landscapes import LANDSCAPES, Landscape
from core.lesson import Lesson
from core.problem import Examples, Problem, Update
from core.settings import Settings, learning_rate, run_length


@dataclass(frozen=True, kw_only=True)
class DescentSettings(Settings):
    unit = "step"

    lr: float = learning_rate(0.05, low=1e-5)
    steps: int = run_length(100, 1000, "The number of updates.", label="Steps")
    function: str = setting(
        "mountain",
        Choice(
            "Function",
            "The landscape to descend. Its height is the loss.",
            {name: landscape.label for name, landscape in LANDSCAPES.items()},
        ),
    )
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

    @property
    def landscape(self) -> Landscape:
        return LANDSCAPES[self.function]

    def problem(self) -> Problem:
        return DescentProblem(self)


class Walker(nn.Module):
    """Its weights are its position, and its prediction is the height there."""

    def __init__(self, landscape: Landscape, start: list[float]) -> None:
        super().__init__()
        self.landscape = landscape
        self.position = nn.Parameter(torch.tensor(start, dtype=torch.float64))

    def forward(self, no_inputs: Tensor) -> Tensor:
        return self.landscape.height(*self.position)


class DescentProblem(Problem):
    model: Walker

    def __init__(self, settings: DescentSettings) -> None:
        super().__init__()
        self.landscape = settings.landscape
        self.model = Walker(self.landscape, [settings.start])
        self.loss_fn = lambda height, no_targets: height
        self.training = Examples(torch.empty(1, 0), torch.empty(1, 0))

    def observe(self, update: Update) -> Record:
        assert self.model.position.grad is not None
        slopes = self.model.position.grad.tolist()
        return {f"slope_{name}": slope for name, slope in zip("xy", slopes, strict=False)}

    def evaluate(self) -> Record:
        position = dict(zip("xy", self.model.position.tolist(), strict=False))
        return {"loss": self.model(self.training.inputs).item(), **position}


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
    },
    headlines={"Final x": "x", "Final f(x)": "loss"},
)
