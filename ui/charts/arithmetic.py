"""Sums written out with their numbers, so that they check on a calculator."""

import math
from collections.abc import Callable, Sequence

from core.formatting import number, rate
from core.training.optimizers import OPTIMIZERS
from core.training.settings import RunSettings

MOST_DECIMALS = 12


def checked(
    formula: Callable[..., float],
    operands: Sequence[float],
    result: float,
    decimals: int = 3,
    operand_decimals: int = 0,
) -> tuple[list[str], str]:
    """The operands with as few decimals as still give the result, and the result."""
    wanted = number(result, decimals)
    for shown in range(max(decimals, operand_decimals), MOST_DECIMALS + 1):
        texts = [number(operand, shown) for operand in operands]
        reached = number(formula(*(float(text.replace("−", "-")) for text in texts)), decimals)
        if reached == wanted:
            break
    # Where the run's own rounding shows in the last digit, the calculator's digit is printed.
    return texts, reached


def bracketed(text: str) -> str:
    """For a number that follows an operator."""
    return f"({text})" if text.startswith("−") else text


def decimals_for_move(before: float, after: float, fewest: int) -> int:
    """Enough decimals for the move to show."""
    move = abs(after - before)
    if 0 < move < 1 and abs(after) >= 0.01:
        return min(max(fewest, 1 - math.floor(math.log10(move))), 6)
    return fewest


def update_sum(
    settings: RunSettings,
    before: float,
    lr: float,
    gradient: float,
    after: float,
    decimals: int = 3,
) -> str:
    """Only plain SGD moves by rate × gradient, so the others show the move that they made."""
    move = after - before
    decimals = decimals_for_move(before, after, decimals)
    if settings.optimizer == "sgd":
        (old, stride, slope), new = checked(
            lambda x, lr, slope: x - lr * slope, (before, lr, gradient), after, decimals
        )
        if "e" in stride and float(rate(lr)) == float(stride):
            stride = rate(lr)  # 0.00001 rather than 1e-05
        return f"{old} − {stride} × {bracketed(slope)} = {new}"
    (old, moved), new = checked(lambda x, move: x + move, (before, move), after, decimals)
    optimizer = OPTIMIZERS[settings.optimizer].label
    return (
        f"{old} {'−' if move < 0 else '+'} {moved.removeprefix('−')} = {new} "
        f"({optimizer}'s move for gradient {number(gradient)} at rate {rate(lr)})"
    )
