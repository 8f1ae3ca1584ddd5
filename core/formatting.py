"""Numbers and text as they are written for people."""

import math
from decimal import Decimal

NOTHING = "–"


def result(value: float, as_percent: bool = False) -> str:
    """A headline result: four decimals, or four digits where decimals would show too few."""
    if not math.isfinite(value):
        return NOTHING
    if as_percent:
        return f"{value:.2%}"
    if value and abs(value) < 0.001:
        return f"{value:.3e}"
    return f"{value:z.4f}" if abs(value) < 1e9 else f"{value:.4e}"


def exact(value: float) -> str:
    """Every digit, so that it reads back as the same number. 0.00001 is kinder than 1e-05."""
    text = format(Decimal(repr(value)), "f") if 1e-8 <= abs(value) < 1 else repr(value)
    return text.removesuffix(".0")


def number(value: float, decimals: int = 3) -> str:
    if value and not 0.01 <= abs(value) < 1e6:
        text = f"{value:.{max(decimals, 3)}g}"
    else:
        text = f"{value:z.{decimals}f}".rstrip("0").rstrip(".")
    return "−" + text[1:] if text.startswith("-") else text


def rate(value: float) -> str:
    return f"{value:.4g}" if value < 1e-6 else format(Decimal(f"{value:.4g}"), "f")


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}" if amount == 1 else f"{amount:,} {noun}s"


def percent(share: float) -> str:
    if 0 < share < 0.0001:
        return "under 0.01%"
    return f"{share:,.0%}" if share >= 0.1 else f"{share * 100:.2g}%"


def told_apart(one: float, other: float) -> tuple[str, str]:
    """Two numbers, with enough decimals to show that they differ."""
    decimals = next((d for d in range(3, 9) if number(one, d) != number(other, d)), 3)
    return number(one, decimals), number(other, decimals)


def line_equation(slope: float, intercept: float, size_of_y: float) -> str:
    if abs(intercept) <= 1e-12 * size_of_y:  # what is left of a 0 after rounding
        intercept = 0
    return f"y = {slope:.7g}x {'−' if intercept < 0 else '+'} {abs(intercept):.7g}"


def spreadsheet_text(cell: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    is_risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@", "'"))
    return f"'{cell}" if is_risky else cell
