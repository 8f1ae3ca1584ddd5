"""One update, written out with its numbers."""

import math

from core.optimizers import OPTIMIZERS
from core.settings import Settings
from core.wording import factor, number, rate


def update_sum(
    settings: Settings, before: float, lr: float, gradient: float, after: float, decimals: int = 3
) -> str:
    """Only plain SGD moves by rate × gradient, so the others show the move that they made."""
    move = after - before
    if 0 < abs(move) < 1:  # enough decimals for the move to show
        decimals = min(max(decimals, 1 - math.floor(math.log10(abs(move)))), 6)
    old, new = number(before, decimals), number(after, decimals)
    if settings.optimizer == "sgd":
        return f"{old} − {rate(lr)} × {factor(gradient)} = {new}"
    optimizer = OPTIMIZERS[settings.optimizer].label
    return (
        f"{old} {'−' if move < 0 else '+'} {number(abs(move), decimals)} = {new} "
        f"({optimizer}'s move for gradient {number(gradient)} at rate {rate(lr)})"
    )
