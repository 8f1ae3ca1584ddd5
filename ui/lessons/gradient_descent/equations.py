"""An optimizer's equations, filled in with the numbers that its state held at each step."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from core.formatting import exact, number
from core.lessons.gradient_descent.momentum import ADAM_EPSILON
from core.lessons.gradient_descent.settings import DescentSettings
from core.training.history import Array, History
from core.training.optimizers import OPTIMIZERS
from ui.charts.arithmetic import bracketed, checked, decimals_for_move
from ui.charts.parts import Curve, Json

DECIMALS = 4
ADAGRAD_EPSILON = 1e-10  # PyTorch's default. RMSprop's is the same as Adam's.


class Step:
    """One step along one axis. In the equations, m and v are what the optimizer remembers."""

    def __init__(self, settings: DescentSettings, history: History, t: int, axis: int) -> None:
        self.updates, self.t, self.axis = history.updates, t, axis
        self.x, self.new_x = history.positions[t - 1 : t + 1, axis].tolist()
        self.rate, self.g = float(self.updates["lr"][t - 1]), self.now("gradient")
        self.beta, self.beta1 = settings.momentum, settings.beta1
        self.beta2, self.decay = (
            settings.value("beta2"),
            settings.optimizer_arguments.get("weight_decay", 0),
        )
        self.initial_sum = settings.initial_sum
        self.decayed_x = self.x * (1 - self.rate * self.decay)  # x itself, except in AdamW

    def now(self, name: str) -> float:
        return float(self.updates[name][self.t - 1, self.axis])

    def earlier(self, name: str, at_first: float = 0.0) -> float:
        return float(self.updates[name][self.t - 2, self.axis]) if self.t > 1 else at_first

    @property
    def m_hat(self) -> float:
        return self.now("exp_avg") / (1 - self.beta1**self.t)

    @property
    def v_hat(self) -> float:
        return float(self.now("exp_avg_sq") / (1 - self.beta2**self.t))

    def move(self, pattern: str, formula: Callable[..., float], *operands: float) -> str:
        """The sum that leads from x to the new x. Its operands are x, the rate and those given."""
        decimals = decimals_for_move(self.decayed_x, self.new_x, DECIMALS)
        return _sum(pattern, formula, (self.decayed_x, self.rate, *operands), self.new_x, decimals)


@dataclass(frozen=True)
class Equation:
    rule: str
    meaning: str
    numbers: Callable[[Step], str]
    is_long: bool = False


def _sum(
    pattern: str,
    formula: Callable[..., float],
    operands: tuple[float, ...],
    result: float,
    decimals: int = DECIMALS,
) -> str:
    (first, *others), reached = checked(formula, operands, result, decimals)
    first = first if pattern.startswith("{}") else bracketed(first)
    return f"{pattern.format(first, *map(bracketed, others))} = {reached}"


def _velocity(s: Step) -> str:
    pattern, name = f"{exact(s.beta)} × {{}} + {{}}", "momentum_buffer"
    return _sum(pattern, lambda m, g: s.beta * m + g, (s.earlier(name), s.g), s.now(name))


def _momentum_move(s: Step) -> str:
    return s.move("{} − {} × {}", lambda x, rate, m: x - rate * m, s.now("momentum_buffer"))


def _nesterov_move(s: Step) -> str:
    return s.move(
        f"{{}} − {{}} × ({{}} + {exact(s.beta)} × {{}})",
        lambda x, rate, g, m: x - rate * (g + s.beta * m),
        s.g,
        s.now("momentum_buffer"),
    )


def _sum_of_squares(s: Step) -> str:
    operands = s.earlier("sum", s.initial_sum), s.g
    return _sum("{} + {}²", lambda v, g: v + g * g, operands, s.now("sum"))


def _average(s: Step, name: str, beta: float, squared: bool) -> str:
    pattern = f"{exact(beta)} × {{}} + {exact(round(1 - beta, 15))} × {{}}"
    return _sum(
        f"{pattern}²" if squared else pattern,
        lambda old, g: beta * old + (1 - beta) * (g * g if squared else g),
        (s.earlier(name), s.g),
        s.now(name),
    )


def _corrected(s: Step, name: str, beta: float, result: float) -> str:
    pattern = f"{{}} / (1 − {exact(beta)}{_raised(s.t)})"
    return _sum(pattern, lambda average: average / (1 - beta**s.t), (s.now(name),), result)


def _scaled_move(s: Step, m: float, v: float, epsilon: float = ADAM_EPSILON) -> str:
    pattern = f"{{}} − {{}} × {{}} / (√{{}} + 10{_raised(round(math.log10(epsilon)))})"
    return s.move(pattern, lambda x, rate, m, v: x - rate * m / (math.sqrt(v) + epsilon), m, v)


def _decay(s: Step) -> str:
    pattern = f"{{}} × (1 − {{}} × {exact(s.decay)})"
    decimals = decimals_for_move(s.x, s.decayed_x, DECIMALS)
    return _sum(
        pattern, lambda x, rate: x * (1 - rate * s.decay), (s.x, s.rate), s.decayed_x, decimals
    )


def _raised(power: int) -> str:
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


_VELOCITY = Equation("m ← β·m + g", "momentum fades; the gradient adds", _velocity)
_DIVIDED = "steep ground shortens the stride"
_ADAM_STATE = (
    Equation(
        "m ← β₁·m + (1 − β₁)·g",
        "the average gradient",
        lambda s: _average(s, "exp_avg", s.beta1, squared=False),
    ),
    Equation(
        "v ← β₂·v + (1 − β₂)·g²",
        "the average squared gradient",
        lambda s: _average(s, "exp_avg_sq", s.beta2, squared=True),
    ),
    Equation(
        "M = m / (1 − β₁ᵗ)",
        "corrects m's start at 0, by step t",
        lambda s: _corrected(s, "exp_avg", s.beta1, s.m_hat),
    ),
    Equation(
        "V = v / (1 − β₂ᵗ)",
        "corrects v's start at 0",
        lambda s: _corrected(s, "exp_avg_sq", s.beta2, s.v_hat),
    ),
)
_ADAM_MOVE = Equation(
    "x ← x − rate·M / (√V + ε)", _DIVIDED, lambda s: _scaled_move(s, s.m_hat, s.v_hat), is_long=True
)
# An optimizer that is not listed gets the plain caption, which is all that SGD needs.
EQUATIONS = {
    "momentum": (
        _VELOCITY,
        Equation("x ← x − rate·m", "the step follows the momentum", _momentum_move),
    ),
    "nesterov": (
        _VELOCITY,
        Equation(
            "x ← x − rate·(g + β·m)",
            "it steps by the momentum to come",
            _nesterov_move,
            is_long=True,
        ),
    ),
    "adagrad": (
        Equation("v ← v + g²", "the sum of all squared gradients", _sum_of_squares),
        Equation(
            "x ← x − rate·g / (√v + ε)",
            _DIVIDED,
            lambda s: _scaled_move(s, s.g, s.now("sum"), ADAGRAD_EPSILON),
            is_long=True,
        ),
    ),
    "rmsprop": (
        Equation(
            "v ← β₂·v + (1 − β₂)·g²",
            "the average squared gradient",
            lambda s: _average(s, "square_avg", s.beta2, squared=True),
        ),
        Equation(
            "x ← x − rate·g / (√v + ε)",
            _DIVIDED,
            lambda s: _scaled_move(s, s.g, s.now("square_avg")),
            is_long=True,
        ),
    ),
    "adam": (*_ADAM_STATE, _ADAM_MOVE),
    "adamw": (
        *_ADAM_STATE,
        Equation("x ← x·(1 − rate·λ)", "weight decay λ pulls x towards 0", _decay),
        _ADAM_MOVE,
    ),
}


def equation_table(curve: Curve[DescentSettings], steps: Array) -> Json | None:
    """For static/equations.js. A frame is a list of columns, each with its heading first."""
    equations = EQUATIONS.get(curve.settings.optimizer)
    if not (equations and curve.history.epochs):
        return None
    shown = steps.clip(max=curve.history.epochs_done).tolist()
    is_surface = curve.settings.landscape.is_surface
    name = OPTIMIZERS[curve.settings.optimizer].label
    return {
        "rules": [equation.rule for equation in equations],
        "meanings": None if is_surface else [equation.meaning for equation in equations],
        "titles": [f"{name}, step {t:,}" if t else f"{name}, at the start" for t in shown],
        "hasLongSums": any(equation.is_long for equation in equations),
        "frames": [_columns(curve, equations, t) for t in shown],
    }


def _columns(
    curve: Curve[DescentSettings], equations: tuple[Equation, ...], t: int
) -> list[list[str]]:
    columns, landscape = [], curve.settings.landscape
    for axis, name in enumerate(landscape.variables):
        if t == 0:
            columns.append([f"{name} = {number(curve.settings.start_point[axis], DECIMALS)}"])
            continue
        step = Step(curve.settings, curve.history, t, axis)
        gradient = f"Along {name}, gradient" if landscape.is_surface else "Gradient"
        sums = [equation.numbers(step) for equation in equations]
        columns.append([f"{gradient} g = {number(step.g, DECIMALS)}", *sums])
    return columns
