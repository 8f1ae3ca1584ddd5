"""Dates as numbers of days."""

import re
from datetime import datetime, timedelta
from typing import Literal

Order = Literal["day first", "month first"]

_YEAR_FIRST = re.compile(r"(\d{4})([-/])(\d\d?)(?:\2(\d\d?))?([ T].*)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})( .*)?")


def days(text: str) -> float | None:
    """For 2030-12-31, with or without a time, and for 2030-12, which is its first day."""
    parts = _YEAR_FIRST.fullmatch(text)
    if not parts:
        return None
    year, _, month, day, time = parts.groups()
    if not day and not (len(month) == 2 and "1500" < year < "2200"):
        return None
    time = f"T{time[1:]:0>5}" if time else ""
    try:
        moment = datetime.fromisoformat(f"{year}-{month:0>2}-{day or 1:0>2}{time}")
    except ValueError:
        return None
    return (moment.replace(tzinfo=None) - datetime.min) / timedelta(days=1)


def orders_shown(texts: list[str]) -> set[Order]:
    """What dates like 31/12/2030 give away. 01/02/2030 gives nothing away, but 01.02.2030 does."""
    orders: set[Order] = set()
    for parts in filter(None, map(_YEAR_LAST.fullmatch, texts)):
        if int(parts[3]) > 12:
            orders.add("month first")
        elif int(parts[1]) > 12 or parts[2] == ".":
            orders.add("day first")
    return orders


def with_year_first(text: str, order: Order) -> str:
    parts = _YEAR_LAST.fullmatch(text)
    if not parts:
        return text
    first, _, second, year, time = parts.groups("")
    month, day = (first, second) if order == "month first" else (second, first)
    return f"{year}-{month}-{day}{time}"
