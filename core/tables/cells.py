"""What one cell says: a number in somebody's notation, a label, or nothing."""

import math
import re
import unicodedata
from datetime import datetime, timedelta
from typing import NamedTuple

from core.tables.sheet import Cell

LARGEST = 1e100  # its square still fits a float
DATE = "days since"
MISSING = {"", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "\\n"}
# These stand for a gap among numbers, but can be real labels.
MISSING_NUMBER = MISSING | {"-", "--", "–", "—", ".", "none", "nil", "missing"}

_SPREADSHEET_ERROR = re.compile(r"#(n/a|nv|div/0!|value!|ref!|name\?|num!|null!)")
_WITH_UNIT = re.compile(
    r"([-+]?)([$€£¥₹]?) ?([-+]?)"
    r"([\d.,][\d.,' ]*?(?:[eE][-+]?\d+)?) ?"
    r"([%$€£¥₹°]?|°?[^\W\d_]{1,5}(?:/\w{1,3})?)"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")  # the one way to write a date that has a single meaning
_PLAIN = re.compile(r"-?\d{1,20}(\.(\d{1,2}|\d{4,30}))?")  # three decimals could be thousands
_LOOKALIKES = str.maketrans("−–－．，’\u00a0\u202f\u2009", "---.,'   ")
_INVISIBLE = str.maketrans("", "", "\0\u200b\ufeff")
_NOTATIONS = {
    mark: re.compile(
        rf"(\d+|[1-9]\d{{0,2}}(?:[{grouping}' ]\d{{2,3}})*[{grouping}' ]\d{{3}}|(?=[{mark}]\d))"
        rf"(?:[{mark}](\d*))?([eE][-+]?\d+)?"
    )
    for mark, grouping in (".,", ",.")
}


class Numeral(NamedTuple):
    """A cell's value with a decimal point, and with a decimal comma. NaN where it has none."""

    with_point: float
    with_comma: float
    unit: str = ""


def numeral(cell: Cell) -> Numeral | None:
    if isinstance(cell, float):
        return Numeral(cell, cell) if abs(cell) <= LARGEST else None
    if _PLAIN.fullmatch(cell):  # most cells, several times faster
        return Numeral(float(cell), math.nan if "." in cell else float(cell))
    if _DATE.match(cell):
        return _days(cell)
    text = cell.translate(_LOOKALIKES)
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    parts = _WITH_UNIT.fullmatch(text) if len(text) < 60 else None
    if not parts or (parts[1] and parts[3]):
        return None
    sign = parts[1] or parts[3]
    point, comma = (_value(sign, parts[4], mark) for mark in ".,")
    if math.isnan(point) and math.isnan(comma):
        return None
    return Numeral(point, comma, parts[2] + parts[5])


def _days(cell: str) -> Numeral | None:
    try:
        moment = datetime.fromisoformat(cell).replace(tzinfo=None)
    except ValueError:
        return None
    days = (moment - datetime.min) / timedelta(days=1)
    return Numeral(days, days, DATE)


def _value(sign: str, digits: str, mark: str) -> float:
    parts = _NOTATIONS[mark].fullmatch(digits)
    if not parts:
        return math.nan
    whole = parts[1] if parts[1].isdecimal() else re.sub(r"\D", "", parts[1])
    value = float(f"{sign}0{whole}.{parts[2] or ''}{parts[3] or ''}")
    return value if abs(value) <= LARGEST else math.nan


def spelling(cell: Cell) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if cell.isascii() and cell.isprintable() and " " not in cell:
        return cell
    return " ".join(unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).split())


def is_missing(cell: Cell, among_numbers: bool) -> bool:
    text = cell.lower() if isinstance(cell, str) else "a number"
    return text in (MISSING_NUMBER if among_numbers else MISSING) or bool(
        _SPREADSHEET_ERROR.fullmatch(text)
    )
