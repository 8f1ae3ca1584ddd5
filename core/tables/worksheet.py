"""The cells of one sheet of a workbook, as the spreadsheet shows them."""

import re
from bisect import bisect_left
from typing import Literal
from zipfile import ZipFile

from openpyxl.styles.numbers import is_date_format, is_timedelta_format
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.utils.escape import unescape

from core.steps import Steps
from core.tables.sheet import (
    MOST_CELLS,
    MOST_COLUMNS,
    UNSAVED_FORMULA,
    Cell,
    Row,
    add_row,
    shortened,
    too_many_cells,
    too_many_columns,
)
from core.tables.xml_parts import read_elements

NumberStyle = Literal["number", "percent", "date", "duration"]

_PRINTED_AS_IT_IS = re.compile(r'"[^"]*+"|[\\_*].|\[[^\]]*+\]')


def number_style(code: str) -> NumberStyle:
    if is_date_format(code):
        return "duration" if is_timedelta_format(code) else "date"
    return "percent" if "%" in _PRINTED_AS_IT_IS.sub("", code) else "number"


def _tidied(text: str) -> str:
    text = shortened(text.strip())
    return unescape(text).strip() if "_x" in text else text


class SharedTexts:
    """The texts that cells refer to by number."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.pieces: list[str] = []

    def on_element(self, tag: str, parent: str, attributes: dict[str, str], text: str) -> None:
        if tag == "t" and parent != "rPh":  # rPh is a guide to pronunciation
            self.pieces.append(text)
        elif tag == "si":
            self.texts.append(_tidied("".join(self.pieces)))
            self.pieces.clear()


class Worksheet:
    def __init__(
        self, texts: list[str], styles: dict[str, NumberStyle], counts_from_1904: bool
    ) -> None:
        self.texts, self.styles = texts, styles
        self.epoch = MAC_EPOCH if counts_from_1904 else WINDOWS_EPOCH
        self.rows: list[Row] = []
        self.cells_spanned = 0
        self.merged: list[str] = []
        self.formulas_at_zero: list[tuple[list[Cell], int]] = []
        self.has_other_results = False
        # The row and the cell that are being read.
        self.line, self.cells, self.is_too_wide = 0, list[Cell](), False
        self.column, self.pieces, self.is_formula = 0, list[str](), False

    def read(self, archive: ZipFile, path: str, is_uncalculated: bool) -> Steps[list[Row]]:
        for share in read_elements(archive, path, self._on_element):
            while self.merged:
                if self._fill_down(self.merged.pop()) > 50:
                    yield share
            yield share
        # Some programs save 0 for every formula, and leave the work to the spreadsheet.
        if is_uncalculated and not self.has_other_results:
            for cells, column in self.formulas_at_zero:
                cells[column] = UNSAVED_FORMULA
        return self.rows

    def _on_element(self, tag: str, parent: str, attributes: dict[str, str], text: str) -> None:
        if tag == "v" or (tag == "t" and parent != "rPh"):
            self.pieces.append(text)
        elif tag == "c":
            self._end_cell(attributes)
        elif tag == "f":
            self.is_formula = True
        elif tag == "row":
            self._end_row(attributes)
        elif tag == "mergeCell":
            self.merged.append(attributes["ref"])

    def _end_cell(self, attributes: dict[str, str]) -> None:
        letters = attributes.get("r", "").rstrip("0123456789")
        self.column = column_index_from_string(letters) if letters else self.column + 1
        value = self._value("".join(self.pieces), attributes)
        if value != "" and self.column > MOST_COLUMNS:
            self.is_too_wide = True
        elif value != "":
            self._put(self.cells, self.column - 1, value)
            if self.is_formula and value == 0:
                self.formulas_at_zero.append((self.cells, self.column - 1))
            elif self.is_formula:
                self.has_other_results = True
        self.pieces.clear()
        self.is_formula = False

    def _end_row(self, attributes: dict[str, str]) -> None:
        self.line = max(int(float(attributes.get("r", 0))), self.line + 1)
        if self.line > 2**30:
            raise ValueError("no sheet is that long")
        if self.is_too_wide:
            raise too_many_columns(self.line)
        add_row(self.rows, self.line, self.cells)
        self.cells, self.column = [], 0

    def _value(self, text: str, attributes: dict[str, str]) -> Cell:
        kind = attributes.get("t", "n")
        if not text:
            return UNSAVED_FORMULA if self.is_formula and kind != "str" else ""
        if kind == "s":
            return self.texts[int(text)]
        if kind == "b":
            return str(text == "1")
        if kind != "n":
            return _tidied(text)
        style = self.styles.get(attributes.get("s", "0"), "number")
        if style == "number":
            return float(text)
        if style == "percent":  # 12% is stored as 0.12, where the CSV saved from it says 12%
            return shortened(f"{float(text) * 100:.10f}%")
        try:
            return str(from_excel(float(text), self.epoch, timedelta=style == "duration"))
        except (OverflowError, ValueError):
            return "#VALUE!"

    def _put(self, cells: list[Cell], column: int, value: Cell) -> None:
        if column == len(cells):
            cells.append(value)
            self.cells_spanned += 1
        else:
            gap = max(column + 1 - len(cells), 0)
            cells.extend([""] * gap)
            cells[column] = value
            self.cells_spanned += gap
        if self.cells_spanned > MOST_CELLS:  # empty cells cost a workbook nothing to claim
            raise too_many_cells()

    def _fill_down(self, reference: str) -> int:
        """A merged cell holds for every row that it spans. Returns how many cells were filled."""
        left, top, _, bottom = range_boundaries(reference)
        if not (left and top and bottom):
            return 0
        first = bisect_left(self.rows, top, key=lambda row: row.line)
        if first == len(self.rows) or self.rows[first].line != top:
            return 0
        value, below = self.rows[first].cell(left - 1), first + 1
        # Stopping at a filled cell keeps ranges that overlap from being walked again and again.
        while value != "" and below < len(self.rows):
            row = self.rows[below]
            if row.line > bottom or row.cell(left - 1) != "":
                break
            self._put(row.cells, left - 1, value)
            below += 1
        return below - first - 1
