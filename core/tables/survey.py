"""Looks at the cells of a column, and decides whether they are numbers or labels."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date, timedelta
from itertools import count

import numpy as np

from core.steps import InputError, Steps
from core.tables.cells import DATE, is_missing, label_key, numeral, spelling
from core.tables.column import LARGEST, SMALLEST, Array, Column, Texts, compact
from core.tables.dates import Order, orders_shown, with_year_first
from core.tables.sheet import UNSAVED_FORMULA, Cell

ENTRIES_PER_STEP = 2000
FEW_ENTRIES = 12

_PLAIN_LINES = re.compile(r"(?:-?[0-9]{1,20}+(?:[.,][0-9]{1,30}+)?+\n)++")
_COULD_BE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")
_REGION_CODE = re.compile(r"(?!NA|NO|OK)[A-Z]{2}|EMEA|APAC|LATAM")


class Survey:
    """A first look at a column, before the table's decimal mark is settled."""

    def __init__(self, name: str, cells: list[Cell]) -> None:
        self.name = name
        positions: defaultdict[Cell, int] = defaultdict(count().__next__)  # as first seen
        self.codes = compact(np.fromiter(map(positions.__getitem__, cells), int, len(cells)))
        self.entries = list(positions)
        self.rows_each = np.bincount(self.codes)
        self.spellings: list[str] = []
        self.with_point, self.with_comma = np.full((2, len(positions)), np.nan)
        self.is_bound = np.zeros(len(positions), bool)
        self.is_gap = np.zeros(len(positions), bool)
        self.units = [""] * len(positions)
        self.unit, self.is_numeric, self.leaning = "", False, 0

    def look(self) -> Steps[None]:
        starts = range(0, len(self.entries), ENTRIES_PER_STEP)
        orders: set[Order] = set()
        for start in starts:
            entries = self.entries[start : start + ENTRIES_PER_STEP]
            if not self._take_plain_numbers(start, entries):
                self.spellings += map(spelling, entries)
                orders |= orders_shown(self.spellings[start:])
            yield 0.3 * start / len(self.entries)
        order = orders.pop() if len(orders) == 1 else None
        unread = np.flatnonzero(~self._is_number).tolist()
        for done, entry in enumerate(unread):
            self._take(entry, order)
            if done % ENTRIES_PER_STEP == 0:
                yield 0.3 + 0.7 * done / len(unread)
        self._keep_the_shared_unit()
        self.is_numeric = self._holds_numbers()
        # Above 0 if more cells can be read only with a decimal point than only with a comma.
        self.leaning = int(np.isnan(self.with_comma).sum() - np.isnan(self.with_point).sum())

    def _take_plain_numbers(self, start: int, entries: list[Cell]) -> bool:
        """Most cells of a large table are like -12.5 or -12,5, and are read faster together."""
        texts = [entry for entry in entries if isinstance(entry, str) and "\n" not in entry]
        lines = "\n".join(texts) + "\n"
        if len(texts) < len(entries) or not _PLAIN_LINES.fullmatch(lines):
            return False
        values = np.array(list(map(float, lines.replace(",", ".").split())))
        could_be_thousands = [bool(_COULD_BE_THOUSANDS.fullmatch(text)) for text in texts]
        as_thousands = np.where(could_be_thousands, np.round(1000 * values), np.nan)
        for readings, other_mark in ((self.with_point, ","), (self.with_comma, ".")):
            has_other_mark = [other_mark in text for text in texts]
            readings[start : start + len(texts)] = np.where(has_other_mark, as_thousands, values)
        self.spellings += texts
        return True

    def _take(self, entry: int, order: Order | None) -> None:
        cell, text = self.entries[entry], self.spellings[entry]
        if isinstance(cell, str):
            cell = with_year_first(text, order) if order else text
        if found := numeral(cell):
            self.with_point[entry], self.with_comma[entry] = found.with_point, found.with_comma
            self.units[entry], self.is_bound[entry] = found.unit, found.is_bound
        else:
            self.is_gap[entry] = is_missing(text, among_numbers=True)

    @property
    def _is_number(self) -> Array:
        is_number: Array = ~(np.isnan(self.with_point) & np.isnan(self.with_comma))
        return is_number

    def _keep_the_shared_unit(self) -> None:
        if not any(self.units):
            return
        units = Counter(self.units[entry] for entry in np.flatnonzero(self._is_number).tolist())
        self.unit = units.most_common(1)[0][0]
        if self.unit[-1:].isalpha() and sum(unit[-1:].isalpha() for unit in units) > 1:
            self.unit = ""  # 7a and 7b are labels, and 2 kg and 500 g are not one quantity
        differs = [unit != self.unit for unit in self.units]
        self.with_point[differs] = self.with_comma[differs] = np.nan

    def _holds_numbers(self) -> bool:
        is_number = self._is_number
        is_exact, is_word = is_number & ~self.is_bound, ~is_number & ~self.is_gap
        if (is_number & self.is_bound).any() and is_exact.sum() < 2:
            return False  # <=50K and >50K
        numbers, words = self.rows_each[is_number].sum(), self.rows_each[is_word].sum()
        if words >= 3 and words > 0.1 * (numbers + words):
            are_codes = is_word.sum() >= max(3, words / 2) and words > 0.2 * (numbers + words)
            are_categories = len(self.entries) <= min(FEW_ENTRIES, len(self.codes) / 3)
            if are_codes or are_categories:  # 33346 and PC 17408; or 2, 4 and "more"
                return False
        return bool(numbers > words)

    def column(self, chosen_mark: str | None, likely_mark: str | None) -> Steps[Column]:
        if self.is_numeric:
            column = self._numbers(chosen_mark or mark_for(self.leaning) or likely_mark)
        else:
            column = yield from self._labels()
        if UNSAVED_FORMULA in self.spellings:
            unsaved = self.rows_each[self.spellings.index(UNSAVED_FORMULA)]
            if unsaved > column.filled_rows:
                problem = (
                    "holds formulas with no saved values. Open the workbook in a spreadsheet "
                    "program and save it, which stores them"
                )
                return replace(column, problem=problem)
        return column

    def _labels(self) -> Steps[Column]:
        # Beside EU and AS, NA is North America.
        na_is_a_label = any(map(_REGION_CODE.fullmatch, self.spellings[:500]))
        first_of: dict[str, int] = {}
        label_of = np.full(len(self.spellings), -1)
        for entry, text in enumerate(self.spellings):
            is_gap = self.is_gap[entry] and is_missing(text, among_numbers=False)
            if not is_gap or (na_is_a_label and text == "NA"):
                label_of[entry] = first_of.setdefault(label_key(text), entry)
            if entry % (10 * ENTRIES_PER_STEP) == 0:
                yield entry / len(self.spellings)
        spellings = self.spellings
        if len(spellings) > 1000:  # too many to train on, so they are only ever glanced at
            spellings = [text[:40] for text in spellings]
        return Column(self.name, self.codes, Texts.of(spellings), compact(label_of))

    def _numbers(self, mark: str | None) -> Column:
        both = ~np.isnan(self.with_point) & ~np.isnan(self.with_comma)
        ambiguous = np.flatnonzero(both & (self.with_point != self.with_comma))
        if mark is None and len(ambiguous):
            i = ambiguous[0]
            raise InputError(
                f"“{self.spellings[i]}” in column {self.name} could be {self.with_point[i]:g} or "
                f"{self.with_comma[i]:g}. Say which decimal mark the file uses."
            )
        values, unit = (self.with_comma if mark == "," else self.with_point).copy(), self.unit
        if unit == DATE:
            first = min(int(np.nanmin(values)), (date.max - date.min).days)
            values, unit = values - first, f"{DATE} {date.min + timedelta(days=first)}"

        too_large, too_small = np.abs(values) > LARGEST, (np.abs(values) < SMALLEST) & (values != 0)
        ordinary = ~(np.isnan(values) | too_large | too_small | (values == 0))
        problem = ""
        if too_large.sum() > ordinary.sum():
            problem = f"holds numbers beyond {LARGEST:g}, too large to square. Scale them down"
        elif too_small.sum() > 0 == ordinary.sum():
            problem = f"holds numbers below {SMALLEST:g}, too small to square. Scale them up"
        else:
            values[too_large], values[too_small] = np.nan, 0

        _, firsts, groups = np.unique(values, return_index=True, return_inverse=True)
        label_of = compact(np.where(np.isnan(values), -1, firsts[groups]))
        remark = self._remark(values, (self.is_bound & ~np.isnan(values)) | too_small)
        spellings = Texts.of(self.spellings)
        return Column(
            self.name, self.codes, spellings, label_of, values, unit, remark=remark, problem=problem
        )

    def _remark(self, values: Array, is_special: Array) -> str:
        special = np.flatnonzero(is_special)
        taken = [f"“{self.spellings[i]}” is taken as {values[i]:g}" for i in special[:3]]
        if len(special) > 3:
            taken.append("and so on")
        return f"In {self.name}, {', '.join(taken)}." if taken else ""


def mark_for(leaning: int) -> str | None:
    return None if not leaning else "." if leaning > 0 else ","
