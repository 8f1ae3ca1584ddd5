"""A formula as a tree, which can be computed with PyTorch, typeset, or written as Python."""

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from core.formatting import number


class Binding(IntEnum):
    SUM = 1
    PRODUCT = 2
    SIGN = 3
    POWER = 4
    ATOM = 5


@dataclass(frozen=True)
class Operation:
    compute: Callable[..., Any]
    python: str
    latex: str
    binding: Binding = Binding.ATOM
    undefined_if: Callable[..., bool] = lambda *values: False
    fault: str = ""


def _function(name: str, torch_name: str = "", latex: str = "", **domain: Any) -> Operation:
    torch_name = torch_name or name
    latex = latex or rf"\{name}\left(#0\right)"
    return Operation(getattr(torch, torch_name), f"torch.{torch_name}(#0)", latex, **domain)


FUNCTIONS = {
    **{name: _function(name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "exp")},
    "ln": _function(
        "ln", "log", undefined_if=lambda a: a <= 0, fault="ln needs a number above 0 and got #0"
    ),
    "sqrt": _function(
        "sqrt", latex=r"\sqrt{#0}", undefined_if=lambda a: a < 0, fault="#0 has no square root"
    ),
    "abs": _function("abs", latex=r"\left|#0\right|"),
}
OPERATIONS = FUNCTIONS | {
    "add": Operation(operator.add, "#0 + #1", "#0 + #1", Binding.SUM),
    "subtract": Operation(operator.sub, "#0 - #1", "#0 - #1", Binding.SUM),
    "multiply": Operation(operator.mul, "#0 * #1", r"#0 \, #1", Binding.PRODUCT),
    "divide": Operation(
        operator.truediv,
        "#0 / #1",
        r"\frac{#0}{#1}",
        Binding.PRODUCT,
        undefined_if=lambda a, b: b == 0,
        fault="#0 cannot be divided by 0",
    ),
    "negate": Operation(operator.neg, "-#0", "-#0", Binding.SIGN),
    "power": Operation(
        operator.pow,
        "#0**#1",
        "{#0}^{#1}",
        Binding.POWER,
        undefined_if=lambda a, b: (a < 0 and not b.is_integer()) or (a == 0 and b < 0),
        fault="#0 cannot be raised to the power #1",
    ),
}


@dataclass(frozen=True)
class Expression:
    name: str  # of an operation, a variable or a constant; or a number as it was typed
    operands: tuple["Expression", ...] = ()
    value: float | None = None  # known in advance unless a variable is involved

    @cached_property
    def variables(self) -> frozenset[str]:
        if self.value is None and not self.operands:
            return frozenset(self.name)
        return frozenset().union(*(operand.variables for operand in self.operands))

    def compute(self, point: Mapping[str, Tensor]) -> Any:
        if self.value is not None:
            return self.value
        if not self.operands:
            return point[self.name]
        return OPERATIONS[self.name].compute(*[operand.compute(point) for operand in self.operands])

    def undefined_because(self, point: Mapping[str, Tensor]) -> str | None:
        """Why there is no value at this point. None if there is one, or if it only overflows."""
        for operand in self.operands:
            if reason := operand.undefined_because(point):
                return reason
        values = [float(operand.compute(point)) for operand in self.operands]
        if values and all(map(math.isfinite, values)):
            operation = OPERATIONS[self.name]
            if operation.undefined_if(*values):
                return _fill(operation.fault, [number(value) for value in values])
        return None

    @property
    def binding(self) -> Binding:
        return OPERATIONS[self.name].binding if self.operands else Binding.ATOM

    def python(self) -> str:
        if self.value is not None:
            text = repr(self.value).removesuffix(".0")
            return f"({text})" if self.value < 0 else text
        if not self.operands:
            return self.name
        texts = [
            f"({operand.python()})"
            if operand.value is None and self._brackets(i)
            else operand.python()
            for i, operand in enumerate(self.operands)
        ]
        return _fill(OPERATIONS[self.name].python, texts)

    def latex(self) -> str:
        if not self.operands:
            digits, _, power = self.name.partition("e")
            if digits and power:
                return rf"\left({digits} \cdot 10^{{{int(power)}}}\right)"
            return r"\pi" if self.name == "pi" else self.name
        texts = []
        for i, operand in enumerate(self.operands):
            raised = self.name == "divide" or (self.name == "power" and i == 1)
            bracketed = not raised and (self._brackets(i) or (i and operand.name == "negate"))
            texts.append(rf"\left({operand.latex()}\right)" if bracketed else operand.latex())
        if self.name == "multiply" and texts[1].lstrip("{")[0] in "0123456789.":
            return rf"{texts[0]} \cdot {texts[1]}"
        return _fill(OPERATIONS[self.name].latex, texts)

    def _brackets(self, position: int) -> bool:
        if self.binding is Binding.ATOM:
            return False
        inner = self.operands[position].binding
        against_the_grain = position == (0 if self.name == "power" else 1)
        return inner < self.binding or (inner == self.binding and against_the_grain)


def _fill(template: str, texts: list[str]) -> str:
    for position, text in enumerate(texts):
        template = template.replace(f"#{position}", text)
    return template
