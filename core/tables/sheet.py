"""From a file's bytes to rows of cells."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import chardet
import clevercsv
import openpyxl

MOST_BYTES = 10 * 2**20
MOST_UNPACKED_BYTES = 100 * 2**20
MOST_ROWS = 200_000
MOST_COLUMNS = 200
MOST_LINES_ABOVE_DATA = 30
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}

Cell = str | float

# Excel's separator hint, and the fences and rules of a table that was copied from Markdown.
_DECORATION = re.compile(r"^(sep=.|```\w*|[ |:]*-{3,}[-| :]*)$", flags=re.MULTILINE)


class TableError(Exception):
    """Its text names the cause, for the visitor."""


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


def read_sheet(content: bytes, reading: Reading) -> Sheet:
    if len(content) > MOST_BYTES:
        raise TableError(f"The table is larger than the limit of {MOST_BYTES // 2**20} MB.")
    if content.startswith(b"PK\x03\x04"):
        return _read_workbook(content, reading.sheet)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise TableError("This is an old .xls or a locked workbook. Save it as plain .xlsx or CSV.")
    return _read_text(content, reading)


def _read_text(content: bytes, reading: Reading) -> Sheet:
    encoding = (
        reading.encoding
        or chardet.detect(
            content,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            max_bytes=MOST_BYTES,
            prefer_superset=True,
        )["encoding"]
    )
    if encoding is None:
        raise TableError(
            "The file holds control characters, so it does not look like text. "
            "If it is, choose its encoding under How to read it."
        )
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read()
    except UnicodeError:
        raise TableError(f"The file is not {encoding} text. Choose another encoding.") from None
    text = _DECORATION.sub("", text)
    separator = reading.separator or _separator_of(text)
    rows = _within_limits(_split(text, separator))
    kind = "plain" if content.isascii() else encoding
    return Sheet(rows, f"{kind} text, separated by {SEPARATORS[separator]}", separator)


def _separator_of(text: str) -> str:
    lines = [line for line in text[:50_000].split("\n")[:100] if line.strip()]
    # The later lines are the likelier to be data than titles. The last may have been cut off.
    lines = lines[len(lines) // 3 : -1 if len(lines) > 10 else None]
    sample = "\n".join(lines)[:4000]
    # Commas and spaces inside numbers are no candidates while another separator is.
    outside_numbers = re.sub(r"(?<=\d)[, ](?=\d)", "", sample)
    common = [s for s in SEPARATORS if 2 * sum(s in line for line in lines) >= len(lines) > 0]
    strong = [s for s in common if s not in ", "]
    present = strong + [","] * ("," in common and "," in outside_numbers) if strong else common
    if len(present) < 2:
        return present[0] if present else ","
    try:
        dialect = clevercsv.Detector().detect(sample, delimiters=present)
    except clevercsv.Error:
        dialect = None
    if dialect is None:
        raise TableError("It is unclear what separates the cells. Choose it under How to read it.")
    return str(dialect.delimiter if dialect.delimiter in present else present[0])


def _split(text: str, separator: str) -> Iterator[Row]:
    lines = (line.strip(" ") for line in io.StringIO(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line + 5:
                raise csv.Error
            yield Row(line, [cell.strip() for cell in cells])
            line = reader.line_num + 1
    except csv.Error:
        raise TableError(
            f"A cell on line {line:,} never ends. Is a quotation mark missing?"
        ) from None


def _read_workbook(content: bytes, wanted: str | None) -> Sheet:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                limit = MOST_UNPACKED_BYTES // 2**20
                raise TableError(f"The workbook unpacks to more than the limit of {limit} MB.")
        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        with closing(workbook):
            names = [sheet.title for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            for name in [wanted] if wanted in names else names:
                rows = _within_limits(_cells_of(workbook[name]))
                if sum(len(row.filled) > 1 for row in rows[:50]) > 2:
                    break  # a cover sheet has nothing that looks like a table
            return Sheet(rows, f"the sheet “{name}”", sheet_names=names)
    except TableError:
        raise
    except Exception as error:  # a damaged workbook fails in any of a dozen ways
        raise TableError(
            "The file is damaged or no .xlsx workbook. Save it as .xlsx or CSV."
        ) from error


def _cells_of(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # the size that a workbook declares is often wrong
    cells_seen = 0
    for line, cells in enumerate(sheet.iter_rows(), start=1):
        cells_seen += len(cells) + 1
        if cells_seen > MOST_BYTES:  # empty cells cost a workbook nothing to claim
            raise TableError(f"The sheet spans more than the limit of {MOST_BYTES:,} cells.")
        if any(cell.value is not None for cell in cells):
            yield Row(line, [_as_shown(cell) for cell in cells])


def _as_shown(cell: Any) -> Cell:
    if type(cell.value) not in (int, float):
        return "" if cell.value is None else str(cell.value).strip()
    # A workbook stores 12% as 0.12, where the CSV saved from it says 12%.
    return f"{cell.value * 100:.10f}%" if "%" in cell.number_format else float(cell.value)


def _within_limits(rows: Iterable[Row]) -> list[Row]:
    kept = []
    for row in rows:
        beyond = row.cells[MOST_COLUMNS:]
        if beyond.count("") < len(beyond):
            raise TableError(
                f"Line {row.line:,} has more than the limit of {MOST_COLUMNS} columns."
            )
        del row.cells[MOST_COLUMNS:]
        if row.cells.count("") < len(row.cells):
            kept.append(row)
        if len(kept) > MOST_ROWS + MOST_LINES_ABOVE_DATA:
            raise TableError(f"The table has more than the limit of {MOST_ROWS:,} rows.")
    return kept
