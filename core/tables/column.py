"""A column's cells as numbers or labels, with the reason for each cell that is neither."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from core.training.history import Array
from core.tables.cells import DATE, is_missing, numeral, spelling
from core.tables.sheet import Cell, TableError


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    codes: Array  # for each row, an index into the two below
    spellings: list[str]
    values: Array | None  # NaN for a cell that is no number; None in a column of labels
    unit: str = ""

    @property
    def is_numeric(self) -> bool:
        return self.values is not None

    @property
    def numbers(self) -> Array:
        assert self.values is not None
        numbers: Array = self.values[self.codes]
        return numbers

    def labels(self) -> tuple[Array, list[str]]:
        """For each row an index into the labels, or -1. Case makes no difference, nor 1 and 1.0."""
        indices, labels, known = [], list[str](), dict[str | float, int]()
        for i, text in enumerate(self.spellings):
            value = np.nan if self.values is None else float(self.values[i])
            key = text.casefold() if np.isnan(value) else value
            if is_missing(text, self.is_numeric):
                indices.append(-1)
                continue
            if key not in known:
                known[key] = len(labels)
                labels.append(text)
            indices.append(known[key])
        return np.array(indices)[self.codes], labels

    def fault(self, row: int) -> str:
        text = self.spellings[self.codes[row]]
        if not text:
            return f"{self.name} is empty"
        kind = "missing" if is_missing(text, self.is_numeric) else "not a number like the others"
        return f"{self.name} is {kind} (“{text[:30]}”)"


class Survey:
    """A first look at a column, before the table's decimal mark is settled."""

    def __init__(self, name: str, cells: Sequence[Cell]) -> None:
        positions: dict[Cell, int] = {}
        self.name = name
        self.codes = np.array(
            [positions.setdefault(cell, len(positions)) for cell in cells], np.int32
        )
        self.spellings = [spelling(cell) for cell in positions]
        numerals = [numeral(cell) for cell in positions]
        units = Counter(entry.unit for entry in numerals if entry)
        self.unit = units.most_common(1)[0][0] if units else ""
        if self.unit[-1:].isalpha() and sum(unit[-1:].isalpha() for unit in units) > 1:
            self.unit = ""  # 7a and 7b are labels, and 2 kg and 500 g are not one quantity
        usable = (
            entry[:2] if entry and entry.unit == self.unit else (np.nan,) * 2 for entry in numerals
        )
        self.with_point, self.with_comma = np.fromiter(usable, np.dtype((float, 2))).T

        rows_each = np.bincount(self.codes)
        is_number = ~(np.isnan(self.with_point) & np.isnan(self.with_comma))
        words = sum(
            rows_each[i]
            for i in np.flatnonzero(~is_number)
            if not is_missing(self.spellings[i], True)
        )
        self.is_numeric = bool(rows_each[is_number].sum() > words)
        # Above 0 if more cells can be read only with a decimal point than only with a comma.
        self.leaning = int(np.isnan(self.with_comma).sum() - np.isnan(self.with_point).sum())

    def column(self, chosen_mark: str | None, likely_mark: str | None) -> Column:
        if not self.is_numeric:
            return Column(self.name, self.codes, self.spellings, None)
        mark = chosen_mark or mark_for(self.leaning) or likely_mark
        two_faced = np.flatnonzero(np.abs(self.with_point - self.with_comma) > 0)
        if mark is None and len(two_faced):
            i = two_faced[0]
            raise TableError(
                f"“{self.spellings[i]}” in column {self.name} could be {self.with_point[i]:g} or "
                f"{self.with_comma[i]:g}. Say which decimal mark the file uses."
            )
        values = self.with_comma if mark == "," else self.with_point
        unit = self.unit
        if unit == DATE:
            first = int(np.nanmin(values))
            values, unit = values - first, f"{DATE} {date.min + timedelta(days=first)}"
        return Column(self.name, self.codes, self.spellings, values, unit)


def mark_for(leaning: int) -> str | None:
    return None if not leaning else "." if leaning > 0 else ","
