"""A formula as a tree, which can be computed with PyTorch, typeset, or written as Python."""

import html
import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from core.formatting import number

_STARTS_WITH_DIGIT = re.compile("(<mrow>|<msup>)*<mn>")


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
    mathml: str
    binding: Binding = Binding.ATOM
    undefined_if: Callable[..., Any] = lambda *values: False
    fault: str = ""


def _bracketed(markup: str, left: str = "(", right: str = ")") -> str:
    return f"<mrow><mo>{left}</mo>{markup}<mo>{right}</mo></mrow>"


def _function(name: str, torch_name: str = "", mathml: str = "", **domain: Any) -> Operation:
    torch_name = torch_name or name
    mathml = mathml or f"<mi>{name}</mi>{_bracketed('#0')}"
    return Operation(getattr(torch, torch_name), f"torch.{torch_name}(#0)", mathml, **domain)


def _power(compute: Callable[..., Any], python: str, undefined_if: Callable[..., Any]) -> Operation:
    fault = "#0 cannot be raised to the power #1"
    return Operation(compute, python, "<msup>#0#1</msup>", Binding.POWER, undefined_if, fault)


def _divides_by_zero(base: Any, exponent: Any) -> Any:
    return (base == 0) & (exponent < 0)


FUNCTIONS = {
    **{name: _function(name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "exp")},
    "ln": _function(
        "ln", "log", undefined_if=lambda a: a <= 0, fault="ln needs a number above 0 and got #0"
    ),
    "sqrt": _function(
        "sqrt",
        mathml="<msqrt>#0</msqrt>",
        undefined_if=lambda a: a < 0,
        fault="#0 has no square root",
    ),
    "abs": _function("abs", mathml=_bracketed("#0", "|", "|")),
}
OPERATIONS = FUNCTIONS | {
    "add": Operation(operator.add, "#0 + #1", "#0<mo>+</mo>#1", Binding.SUM),
    "subtract": Operation(operator.sub, "#0 - #1", "#0<mo>−</mo>#1", Binding.SUM),
    "multiply": Operation(
        operator.mul, "#0 * #1", '#0<mspace width="0.17em"></mspace>#1', Binding.PRODUCT
    ),
    "divide": Operation(
        operator.truediv,
        "#0 / #1",
        "<mfrac>#0#1</mfrac>",
        Binding.PRODUCT,
        undefined_if=lambda a, b: b == 0,
        fault="#0 cannot be divided by 0",
    ),
    "negate": Operation(operator.neg, "-#0", "<mo>−</mo>#0", Binding.SIGN),
    "power": _power(
        operator.pow, "#0**#1", lambda a, b: ((a < 0) & (b % 1 != 0)) | _divides_by_zero(a, b)
    ),
    # Powers with an odd root in them, such as x^(2/3) and x^(1/3).
    "even_power": _power(lambda a, b: torch.abs(a) ** b, "torch.abs(#0)**#1", _divides_by_zero),
    "odd_power": _power(
        lambda a, b: torch.sign(a) * torch.abs(a) ** b,
        # The base is written once, or else the text would double with each root in a root.
        "(lambda a: torch.sign(a) * torch.abs(a)**#1)(#0)",
        _divides_by_zero,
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

    @cached_property
    def operations(self) -> int:
        if self.value is not None or not self.operands:
            return 0
        return 1 + sum(operand.operations for operand in self.operands)

    def compute_with_domain(self, points: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        """The values at many points, and which of these are outside the domain."""
        if not self.operands or self.value is not None:
            value = torch.as_tensor(self.compute(points), dtype=torch.float64)
            return value, torch.zeros_like(value, dtype=torch.bool)
        operation = OPERATIONS[self.name]
        results = [operand.compute_with_domain(points) for operand in self.operands]
        values = [value for value, _ in results]
        outside = torch.as_tensor(operation.undefined_if(*values))
        for value in values:
            outside = outside & value.isfinite()  # or else it only overflowed
        for _, operand_is_outside in results:
            outside = outside | operand_is_outside
        return operation.compute(*values), outside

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

    def mathml(self) -> str:
        """One element of MathML Core, to go inside <math>."""
        if not self.operands:
            return _leaf_mathml(self.name)
        parts = []
        for i, operand in enumerate(self.operands):
            raised = self.name == "divide" or (self.binding is Binding.POWER and i == 1)
            bracketed = not raised and (self._brackets(i) or (i and operand.name == "negate"))
            parts.append(_bracketed(operand.mathml()) if bracketed else operand.mathml())
        template = OPERATIONS[self.name].mathml
        if self.name == "multiply" and _STARTS_WITH_DIGIT.match(parts[1]):
            template = "#0<mo>⋅</mo>#1"
        return f"<mrow>{_fill(template, parts)}</mrow>"

    def _brackets(self, position: int) -> bool:
        if self.binding is Binding.ATOM:
            return False
        inner = self.operands[position].binding
        against_the_grain = position == (0 if self.binding is Binding.POWER else 1)
        return inner < self.binding or (inner == self.binding and against_the_grain)


def _leaf_mathml(name: str) -> str:
    if name.isalpha():
        return "<mi>π</mi>" if name == "pi" else f"<mi>{html.escape(name)}</mi>"
    digits, _, power = name.partition("e")
    if not power:
        return f"<mn>{html.escape(digits).replace('-', '−')}</mn>"
    tens = f"<msup><mn>10</mn>{_leaf_mathml(str(int(power)))}</msup>"
    return _bracketed(f"{_leaf_mathml(digits)}<mo>⋅</mo>{tens}")


def _fill(template: str, texts: list[str]) -> str:
    for position, text in enumerate(texts):
        template = template.replace(f"#{position}", text)
    return template
