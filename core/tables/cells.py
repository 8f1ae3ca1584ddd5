"""What one cell says: a number in somebody's notation, a label, or nothing."""

import math
import re
import unicodedata
from typing import NamedTuple

from core.tables.dates import days
from core.tables.sheet import UNSAVED_FORMULA, Cell

DATE = "days since"
MISSING = {"", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "\\n", UNSAVED_FORMULA}
# These stand for a gap among numbers, but can be real labels.
MISSING_NUMBER = MISSING | {"-", "--", "–", "—", ".", "none", "nil", "missing"}

# In every language, a spreadsheet's error is "#", a word, and "!" or "?". These are the exceptions.
_SPREADSHEET_ERROR = re.compile(
    r"#[¡¿]?[^\W\d][\w/. ]{0,24}[!?]|#{3,}+|(?:err|fehler): ?\d{3}"
    r"|#(?:n/[adb]|n\.a\.|nv|н/д|i/t|saknas|puuttuu|yok|hiányzik|δ/υ|není_k_dispozici|getting_data)"
)
_WITH_UNIT = re.compile(
    r"([-+]?)([$€£¥₹]?) ?([-+]?)"
    r"([\d.,][\d.,' ]*?(?:[eE][-+]?\d+)?) ?"
    r"([%$€£¥₹°]?|°?[^\W\d_]{1,5}(?:/\w{1,3})?)"
)
_BOUND = re.compile(r"(?:[<>]=?|[≤≥~≈]) ?(.+)|(.+)\+")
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
    is_bound: bool = False  # such as 3+ or <0.5


def numeral(cell: Cell) -> Numeral | None:
    if isinstance(cell, float):
        return None if math.isnan(cell) else Numeral(cell, cell)
    if _PLAIN.fullmatch(cell):  # most cells, several times faster
        return Numeral(float(cell), math.nan if "." in cell else float(cell))
    if len(cell) >= 60:
        return None
    if (day := days(cell)) is not None:
        return Numeral(day, day, DATE)
    if bound := _BOUND.fullmatch(cell):
        limit = _with_unit(bound[1] or bound[2])
        return limit._replace(is_bound=True) if limit else None
    return _with_unit(cell)


def _with_unit(cell: str) -> Numeral | None:
    if cell[:1].isalpha():
        return None
    text = cell.translate(_LOOKALIKES)
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    parts = _WITH_UNIT.fullmatch(text)
    if not parts or (parts[1] and parts[3]):
        return None
    sign = parts[1] or parts[3]
    point, comma = (_value(sign, parts[4], mark) for mark in ".,")
    if math.isnan(point) and math.isnan(comma):
        return None
    return Numeral(point, comma, parts[2] + parts[5])


def _value(sign: str, digits: str, mark: str) -> float:
    parts = _NOTATIONS[mark].fullmatch(digits)
    if not parts:
        return math.nan
    whole = parts[1] if parts[1].isdecimal() else re.sub(r"\D", "", parts[1])
    return float(f"{sign}0{whole}.{parts[2] or ''}{parts[3] or ''}")


def spelling(cell: Cell) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if cell.isascii() and cell.isprintable() and " " not in cell:
        return cell
    return " ".join(unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).split())


def label_key(text: str) -> str:
    """Labels that differ only in case, in the width of letters or by a full stop are the same."""
    return unicodedata.normalize("NFKC", text).casefold().removesuffix(".")


def is_missing(cell: Cell, among_numbers: bool) -> bool:
    if isinstance(cell, float):
        return False
    text = cell.lower()
    if text in (MISSING_NUMBER if among_numbers else MISSING):
        return True
    return bool(_SPREADSHEET_ERROR.fullmatch(text))
