"""Dates as numbers of days."""

import re
from datetime import datetime, timedelta
from typing import Literal

Order = Literal["day first", "month first"]

_YEAR_FIRST = re.compile(r"(\d{4})([-/])(\d\d?)(?:\2(\d\d?))?([ T].*)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})( .*)?")
_WITH_MONTH_NAME = re.compile(r"(?:(\d\d?)[- ])?([A-Za-z]{3,9})\.?[- ](?:(\d\d?),? )?(\d{4})")
_MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)


def days(text: str) -> float | None:
    """For 2030-12-31, with or without a time, or 31 Dec 2030. A month alone is its first day."""
    parts = _YEAR_FIRST.fullmatch(_without_month_name(text))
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


def _without_month_name(text: str) -> str:
    if parts := _WITH_MONTH_NAME.fullmatch(text):
        day_before, name, day_after, year = parts.groups()
        for month, full_name in enumerate(_MONTH_NAMES, start=1):
            if full_name.startswith(name.lower()):
                return f"{year}-{month}-{day_before or day_after or 1}"
    return text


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
