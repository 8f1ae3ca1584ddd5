"""Rows of cells, as they come out of a file of any kind, and the limits on them."""

import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from core.steps import InputError

MOST_BYTES = 10 * 2**20
MOST_UNPACKED_BYTES = 100 * 2**20
MOST_CELLS = 10 * 2**20
MOST_ROWS = 200_000
MOST_COLUMNS = 200
MOST_LINES_ABOVE_DATA = 30
LONGEST_TEXT = 200
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}

Cell = str | float
UNSAVED_FORMULA = "a formula with no saved value"


class Row(NamedTuple):
    line: int
    cells: list[Cell]

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell != ""]


@dataclass(frozen=True)
class Reading:
    """How to read a file. What is left as None is worked out from the file."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    decimal_mark: str | None = None
    has_header: bool | None = None


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]  # without the blank ones
    description: str
    separator: str | None = None
    sheet_names: list[str] = field(default_factory=list)
    last_row_starts_quoted: bool = False


def add_row(rows: list[Row], line: int, cells: list[Cell]) -> None:
    """Unless it is blank."""
    if any(cells) or cells.count("") < len(cells):
        rows.append(Row(line, cells))
    if len(rows) > MOST_ROWS + MOST_LINES_ABOVE_DATA:
        raise too_many_rows()


def too_many_rows() -> InputError:
    return InputError(f"The table has more than the limit of {MOST_ROWS:,} rows.")


def too_many_columns(line: int) -> InputError:
    return InputError(f"Line {line:,} has more than the limit of {MOST_COLUMNS} columns.")


def too_many_cells() -> InputError:
    return InputError(f"The table spans more than the limit of {MOST_CELLS:,} cells.")


def shortened(text: str) -> str:
    """A long text's beginning, with a checksum that keeps different texts apart."""
    if len(text) <= LONGEST_TEXT:
        return text
    return f"{text[: LONGEST_TEXT - 10]}… {zlib.crc32(text.encode(errors='replace')):08x}"
