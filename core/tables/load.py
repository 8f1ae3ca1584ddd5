"""The way in: read a file, choose what to learn from it, and tell how long either may take."""

from dataclasses import dataclass

from core.steps import InputError, Steps, part
from core.tables.dataset import MOST_INPUTS
from core.tables.defaults import default_target
from core.tables.selection import Selection, choose
from core.tables.sheet import MOST_BYTES, Reading, Sheet
from core.tables.table import Table, table_in
from core.tables.text import read_text
from core.tables.workbook import is_workbook, most_unpacked_bytes, read_workbook

__all__ = [
    "Loaded",
    "Reading",
    "Selection",
    "Table",
    "choose",
    "load",
    "seconds_to_choose",
    "seconds_to_load",
]

SECONDS_FOR_MOST_INPUTS = 0.5  # to find their sharpness


@dataclass(frozen=True, eq=False)
class Loaded:
    table: Table
    selection: Selection


def load(content: bytes, reading: Reading) -> Steps[Loaded]:
    """The table, with the default choices. Raises InputError if the file cannot be read."""
    rows_read = 0.7 if is_workbook(content) else 0.25
    sheet = yield from part(_read_sheet(content, reading), 0, rows_read)
    table = yield from part(table_in(sheet, reading), rows_read, 0.9)
    while sheet.rows:  # freeing millions of cells at once would be a long step
        del sheet.rows[-5000:]
        yield 0.9
    target = yield from part(default_target(table), 0.9, 0.92)
    selection = yield from part(choose(table, target), 0.92, 1)
    return Loaded(table, selection)


def seconds_to_load(content: bytes) -> float:
    """A rough upper estimate, which itself takes next to no time."""
    if is_workbook(content):
        size, seconds_a_byte = most_unpacked_bytes(content), 0.4e-6
    else:
        size, seconds_a_byte = min(len(content), MOST_BYTES), 1.5e-6
    return 0.05 + seconds_a_byte * size + min(10e-6 * size, SECONDS_FOR_MOST_INPUTS)


def seconds_to_choose(table: Table) -> float:
    columns = len(table.columns)
    labels = sum(len(column.label_of) for column in table.columns.values() if not column.is_numeric)
    for_inputs = SECONDS_FOR_MOST_INPUTS * min((columns + labels) / MOST_INPUTS, 1)
    return 0.02 + for_inputs + table.rows * (5e-6 + 0.2e-6 * columns)


def _read_sheet(content: bytes, reading: Reading) -> Steps[Sheet]:
    if len(content) > MOST_BYTES:
        raise InputError(f"The table is larger than the limit of {MOST_BYTES // 2**20} MB.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old .xls or a locked workbook. Save it as plain .xlsx or CSV.")
    if is_workbook(content):
        return read_workbook(content, reading.sheet)
    return read_text(content, reading)
