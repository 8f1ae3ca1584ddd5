"""The lesson's presets and results."""

from pathlib import Path

from core.export.program import Program
from core.lessons.base import Lesson, Result
from core.lessons.gradient_descent.advice import DescentAdvice
from core.lessons.gradient_descent.settings import CUSTOM, DescentSettings

FOLDER = Path(__file__).parent
_PARABOLA = DescentSettings(function="parabola", start=5, steps=10)
_CRAWL = DescentSettings(function="valley", start=-4.5, start_y=1.5, lr=0.01, steps=60)
_MOMENTUM = "Momentum in the valley"

LESSON = Lesson(
    folder=FOLDER,
    title="Gradient descent",
    question="How do you find the valley when you can only feel the slope?",
    presets={
        "Find the valley": DescentSettings(),
        "Wrong valley": DescentSettings(start=-3, lr=0.01),
        "Never settles": DescentSettings(lr=0.055),
        "Off the mountain": DescentSettings(lr=0.2),
        "Just right": _PARABOLA.replace(lr=0.2),
        "Too small": _PARABOLA.replace(lr=0.002),
        "Overshoots": _PARABOLA.replace(lr=0.9),
        "Too large": _PARABOLA.replace(lr=1.1),
        "Narrow valley": DescentSettings(function="valley", start=-4.5, start_y=1.5, lr=0.09),
        _MOMENTUM: _CRAWL.replace(optimizer="momentum", momentum=0.85),
        "Saddle": DescentSettings(function="saddle", start=-1.8, start_y=0.001),
        "Rosenbrock": DescentSettings(function="rosenbrock", start_y=2.5, lr=0.001, steps=1000),
        "Himmelblau": DescentSettings(function="himmelblau", start=0, start_y=-2, lr=0.01),
        CUSTOM: DescentSettings(function="custom", start=3),
    },
    kept_with={_MOMENTUM: (_CRAWL,)},
    results=(
        Result("Final x", "x"),
        Result("Final y", "y", when=lambda s: s.landscape.is_surface),
        Result("Final f(x)", "loss"),
    ),
    advice=DescentAdvice(),
    program=Program(FOLDER, columns=("loss", "x", "y")),
    starts_by_itself=True,
)
