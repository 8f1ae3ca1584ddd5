"""Reads a formula as it is written on paper. No part of the text is ever run as code."""

import difflib
import math
import re
import sys
from fractions import Fraction
from functools import lru_cache

import torch
from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from core.lessons.gradient_descent.expression import FUNCTIONS, OPERATIONS, Expression

MOST_CHARACTERS = 300
MOST_NESTING = 30
CONSTANTS = {"pi": math.pi, "e": math.e}
NAMES = sorted([*FUNCTIONS, *CONSTANTS, "x", "y"], key=len, reverse=True)

_PARSER = Lark(
    rf"""
    ?start: sum
    ?sum: product | sum "+" product -> add | sum "-" product -> subtract
    ?product: signed
        | product "*" signed -> multiply
        | product "/" signed -> divide
        | product raised{{symbol}} -> multiply
    ?signed: raised{{symbol}} | raised{{NUMBER}} | "-" signed -> negate | "+" signed -> group
    ?raised{{base}}: base | base ("^" | "**") signed -> power | base SUPERSCRIPT -> power
    ?symbol: NAME
        | "(" sum ")" -> group
        | "⟨" sum "⟩" -> abs
        | FUNCTION "(" sum ")" -> call
        | "√" (NAME | NUMBER | "(" sum ")") -> sqrt
    FUNCTION.2: /{"|".join(name for name in NAMES if name in FUNCTIONS)}/
    NAME: /pi|π|[exy]/
    NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?/
    SUPERSCRIPT: /⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+/
    %ignore /\s+/
    """,
    parser="lalr",
    lexer="basic",
    propagate_positions=True,
)
# Each replacement keeps the text's length, so that positions in messages stay right.
_LOOKALIKES = str.maketrans("−–—×·⋅÷[]{}", "---***/()()")
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_LEFT_SIDE = re.compile(r"\s*(y|z|f|f\s*\(\s*x\s*(,\s*y\s*)?\))\s*=")


@lru_cache(maxsize=256)
def parse(typed: str) -> Expression:
    """A ValueError gives the position, counted from 1, and the cause."""
    if len(typed) > MOST_CHARACTERS:
        raise ValueError(f"it has {len(typed):,} characters, and the limit is {MOST_CHARACTERS}")
    text = re.sub("[A-Z]", lambda letter: letter[0].lower(), typed).translate(_LOOKALIKES)
    text = re.sub(r"\|([^|]*)\|", r"⟨\1⟩", text)
    if left_side := _LEFT_SIDE.match(text):
        text = " " * left_side.end() + text[left_side.end() :]
    _check_words(text)
    try:
        expression = _build(_PARSER.parse(text), depth=0)
    except (UnexpectedCharacters, UnexpectedToken) as error:
        raise ValueError(_explain(error, typed, text)) from None
    if not expression.variables:
        raise ValueError("it has no x in it, so there is no slope to descend")
    if left_side and left_side[1] == "y" and "y" in expression.variables:
        raise ValueError("y is on both sides. For a function of x and y, start with z =")
    return expression


def _build(node: Tree[Token] | Token, depth: int) -> Expression:
    if depth > MOST_NESTING:
        raise ValueError(f"it is nested more than {MOST_NESTING} levels deep")
    if isinstance(node, Token):
        return _leaf(node)
    name, children = str(node.data), node.children
    if name == "call":
        name, children = str(children[0]), children[1:]
    flat = name in ("add", "subtract", "multiply", "divide")
    operands = tuple(
        # Brackets under a sign or a power are one level, not two.
        _build(child, depth + (not flat and (name == "group" or not _is_group(child))))
        for child in children
    )
    if name == "group":
        return operands[0]
    if name == "power":
        name = _kind_of_power(operands[1].value)
    expression = Expression(name, operands)
    if expression.variables:
        return expression
    if reason := expression.undefined_because({}):
        raise ValueError(f"at position {node.meta.start_pos + 1}, {reason}")
    values = (torch.tensor(operand.value, dtype=torch.float64) for operand in operands)
    value = float(OPERATIONS[name].compute(*values))
    return Expression(name, operands, _computable(value, node.meta.start_pos))


def _kind_of_power(exponent: float | None) -> str:
    """On paper, x^(1/3) and x^(2/3) are real for a negative x, since the root is an odd one."""
    if exponent is None:
        return "power"
    fraction = Fraction(exponent).limit_denominator(999)
    is_odd_root = fraction.denominator > 1 and fraction.denominator % 2 == 1
    if not (is_odd_root and math.isclose(fraction, exponent, rel_tol=1e-14)):
        return "power"
    return "odd_power" if fraction.numerator % 2 else "even_power"


def _is_group(node: Tree[Token] | Token) -> bool:
    return isinstance(node, Tree) and node.data == "group"


def _leaf(token: Token) -> Expression:
    text = token.replace("π", "pi").translate(_SUPERSCRIPTS)
    if token.type == "NAME":
        return Expression(text, value=CONSTANTS.get(text))
    return Expression(text, value=_computable(float(text), token.start_pos or 0))


def _computable(value: float, position: int) -> float:
    if not math.isfinite(value):
        raise ValueError(f"the number at position {position + 1} is too large to compute")
    # A worker reads anything smaller as 0, for speed, and so would read another formula.
    if 0 < abs(value) < sys.float_info.min:
        raise ValueError(f"the number at position {position + 1} is too small to compute")
    return value


def _check_words(text: str) -> None:
    for word in re.finditer("[a-z]+", text):
        if re.sub("|".join(NAMES), "", word[0]):
            similar = difflib.get_close_matches(word[0].replace("log", "ln"), NAMES, n=1)
            hint = (
                f"Perhaps you meant {similar[0]}"
                if similar
                else f"Known: {', '.join(sorted(NAMES))}"
            )
            raise ValueError(f"“{word[0]}” at position {word.start() + 1} is not known. {hint}")


def _explain(error: UnexpectedCharacters | UnexpectedToken, typed: str, text: str) -> str:
    at = error.pos_in_stream or 0
    if isinstance(error, UnexpectedCharacters):
        hint = ". Write decimals with a point" if typed[at] == "," else ""
        return f"“{typed[at]}” at position {at + 1} has no meaning here{hint}"
    if error.expected == {"LPAR"}:
        after = len(text.rstrip()) if error.token.type == "$END" else at
        return f"a bracket is missing at position {after + 1}: write sin(x) or sin(x)^2"
    if error.token.type != "$END":
        found = f"“{typed[at : at + len(error.token)]}” at position {at + 1}"
        if error.token.type == "NUMBER":
            return f"{found} needs an operator before it, such as * or ^"
        if error.token.type == "RPAR" and text.count("(", 0, at) <= text.count(")", 0, at):
            return f"{found} closes a bracket that was never opened"
        return f"{found} stands where a number, x or a bracket should"
    if not text.strip():
        return "it is empty"
    still_open = []
    for position, character in enumerate(text):
        if character == "(":
            still_open.append(position)
        elif character == ")":
            still_open.pop()
    if still_open:
        return f"the bracket at position {still_open[-1] + 1} is never closed"
    return f"something is missing after position {len(text.rstrip())}"
