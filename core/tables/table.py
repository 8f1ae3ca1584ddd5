"""The table in a sheet: its columns, and the rows that do not belong to it."""

from dataclasses import dataclass, replace

import numpy as np

from core.training.history import Array
from core.tables.cells import spelling
from core.tables.column import Column, Survey, mark_for
from core.tables.header import commonest, split_header
from core.tables.sheet import (
    MOST_ROWS,
    Reading,
    Row,
    Sheet,
    TableError,
    read_sheet,
)
from core.tables.summaries import summary_rows
from core.formatting import count


@dataclass(frozen=True, eq=False)
class Table:
    columns: dict[str, Column]
    lines: Array  # each row's line in the file
    left_out: dict[int, str]  # line → reason
    description: str
    sheet_names: list[str]


def read_table(content: bytes, reading: Reading | None = None) -> Table:
    reading = reading or Reading()
    sheet = read_sheet(content, reading)
    if not sheet.rows:
        raise TableError("The table is empty.")
    header, rows = split_header(sheet.rows, reading.has_header)
    if not rows:
        raise TableError("The table has column names, but no rows of data under them.")
    if len(rows) > MOST_ROWS:
        raise TableError(f"The table has more than the limit of {MOST_ROWS:,} rows.")
    skipped = sheet.rows.index(header or rows[0])

    # A workbook's cells cannot slip sideways, so only text has rows that are too long.
    width = max(len(row.cells) for row in sheet.rows)
    if sheet.separator:
        width = len(header.cells) if header else commonest([len(row.cells) for row in rows])
    rows, left_out = _without_strays(rows, width)
    names = _names(header, width)
    surveys = [
        Survey(name, cells)
        for i, name in enumerate(names)
        if (cells := [row.cell(i) for row in rows]).count("") < len(cells)
        or (header and header.cell(i))
    ]
    if len(surveys) < 2:
        raise TableError(
            f"Read as {sheet.description}, the table has only one column. "
            "It needs a feature and a target."
        )
    likely_mark = mark_for(sum(survey.leaning for survey in surveys if survey.is_numeric))
    columns = {
        survey.name: survey.column(reading.decimal_mark, likely_mark or _usual_mark(sheet, survey))
        for survey in surveys
    }
    description = f"Read as {sheet.description}, "
    description += f"with the names on line {header.line}." if header else "with no header."
    if skipped:
        description += f" Skipped {count(skipped, 'line')} above the table."
    lines = np.array([row.line for row in rows])
    summaries = summary_rows(list(columns.values()), lines)
    left_out |= {int(lines[row]): reason for row, reason in summaries.items()}
    kept = np.delete(np.arange(len(lines)), list(summaries))
    if not len(kept):
        raise TableError("The table has only totals, and no rows of data.")
    columns = {name: replace(column, codes=column.codes[kept]) for name, column in columns.items()}
    lines = lines[kept]
    return Table(columns, lines, left_out, description, sheet.sheet_names)


def _usual_mark(sheet: Sheet, survey: Survey) -> str | None:
    """Whoever separates cells with commas writes decimals with a point."""
    commas_inside = any("," in text for text in survey.spellings)
    return "." if sheet.separator == "," and not commas_inside else None


def _without_strays(rows: list[Row], width: int) -> tuple[list[Row], dict[int, str]]:
    left_out = {
        row.line: f"it has {len(row.cells)} cells, where the table has {width}"
        for row in rows
        if any(cell != "" for cell in row.cells[width:])
    }
    if 2 * len(left_out) > len(rows):
        line, reason = next(iter(left_out.items()))
        raise TableError(
            f"Most rows do not fit the header: on line {line:,}, {reason}. A column may lack its "
            "name, or the separator may also stand inside numbers or names."
        )
    return [row for row in rows if row.line not in left_out], left_out


def _names(header: Row | None, width: int) -> list[str]:
    names: list[str] = []
    for i in range(width):
        name = (header and spelling(header.cell(i))[:60]) or f"Column {i + 1}"
        while name in names:
            name += f" ({i + 1})"
        names.append(name)
    return names
