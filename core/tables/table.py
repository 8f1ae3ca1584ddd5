"""The table in a sheet: its columns, and the rows that do not belong to it."""

from dataclasses import dataclass, replace

import numpy as np

from core.formatting import count
from core.steps import InputError, Steps, part
from core.tables.cells import numeral, spelling
from core.tables.column import Array, Column, Texts, compact
from core.tables.header import commonest, split_header
from core.tables.sheet import (
    MOST_CELLS,
    MOST_ROWS,
    Reading,
    Row,
    Sheet,
    too_many_cells,
    too_many_rows,
)
from core.tables.summaries import summary_rows
from core.tables.survey import Survey, mark_for

PREVIEW_ROWS, PREVIEW_COLUMNS = 5, 12
ROWS_PER_STEP = 5000


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    columns: dict[str, Column]
    lines: Array  # each row's line in the file
    stray_lines: Array  # those under the header that are no rows of data
    stray_reasons: Texts
    description: str
    sheet_names: list[str]
    preview: list[list[str]]  # the headings, then the first and last rows

    @property
    def names(self) -> list[str]:
        return list(self.columns)

    @property
    def rows(self) -> int:
        return len(self.lines)

    @property
    def size_in_bytes(self) -> int:
        size = self.lines.nbytes + self.stray_lines.nbytes + self.stray_reasons.size_in_bytes
        return size + sum(column.size_in_bytes for column in self.columns.values())


def table_in(sheet: Sheet, reading: Reading) -> Steps[Table]:
    if not sheet.rows:
        raise InputError("The table is empty.")
    header, rows = split_header(sheet.rows, reading.has_header)
    if not rows:
        raise InputError("The table has column names, but no rows of data under them.")
    if len(rows) > MOST_ROWS:
        raise too_many_rows()
    yield 0.01
    how = f"Read as {sheet.description}, "
    how += f"with the names on line {header.line}." if header else "with no header."
    if skipped := sheet.rows.index(header or rows[0]):
        how += f" Skipped {count(skipped, 'line')} above the table."
    if header and _has_row_names(sheet, header, rows):
        header = Row(header.line, ["", *header.cells])
        how += " The header is one cell short, so the first column is taken to name the rows."

    # A workbook's cells cannot slip sideways, so only text has rows that are too long.
    if sheet.separator:
        width = len(header.cells) if header else commonest([len(row.cells) for row in rows])
    else:
        width = max(len(row.cells) for row in sheet.rows)
    if width * len(rows) > MOST_CELLS:
        raise too_many_cells()
    rows, strays = yield from part(_without_strays(rows, width), 0.01, 0.05)
    columns = yield from part(_columns(sheet, reading, header, rows, width), 0.05, 0.95)

    lines = np.array([row.line for row in rows])
    summaries = yield from part(summary_rows(columns, lines), 0.95, 1)
    strays |= {int(lines[row]): reason for row, reason in summaries.items()}
    if len(summaries) == len(lines):
        raise InputError("The table has only totals, and no rows of data.")
    if summaries:
        kept = np.delete(np.arange(len(lines)), list(summaries))
        columns = [replace(column, codes=column.codes[kept]) for column in columns]
        lines = lines[kept]
    return Table(
        {column.name: column for column in columns},
        compact(lines),
        np.array(list(strays), int),
        Texts.of(list(strays.values())),
        f"{count(len(lines), 'row')} and {count(len(columns), 'column')}. {how}",
        sheet.sheet_names,
        _preview(columns, lines),
    )


def _has_row_names(sheet: Sheet, header: Row, rows: list[Row]) -> bool:
    """R writes a name before each row, and no heading above these names."""
    sample, width = rows[:200], len(header.cells)
    if not sheet.separator or any(len(row.cells) != width + 1 for row in sample):
        return False
    names = [row.cells[0] for row in sample]
    if len(set(names)) < len(names) or all(row.cells[width] == "" for row in sample):
        return False
    if sheet.last_row_starts_quoted:
        return True
    # Between commas, the extra cell may as well come from a decimal comma.
    counts_up = names == [str(i + 1) for i in range(len(names))]
    return sheet.separator != "," and (counts_up or not any(map(numeral, names)))


def _without_strays(rows: list[Row], width: int) -> Steps[tuple[list[Row], dict[int, str]]]:
    """The rows that fit, each filled up to the table's width, and line → reason for the others."""
    kept, strays = [], {}
    for i, row in enumerate(rows):
        if len(row.cells) == width:
            kept.append(row)
        elif any(row.cells[width:]):
            strays[row.line] = f"it has {len(row.cells)} cells, where the table has {width}"
        else:
            row.cells.extend([""] * (width - len(row.cells)))
            kept.append(row)
        if i % ROWS_PER_STEP == 0:
            yield i / len(rows)
    if len(strays) > len(kept):
        line, reason = next(iter(strays.items()))
        raise InputError(
            f"Most rows do not fit the header: on line {line:,}, {reason}. A column may lack its "
            "name, or the separator may also stand inside numbers or names."
        )
    return kept, strays


def _columns(
    sheet: Sheet, reading: Reading, header: Row | None, rows: list[Row], width: int
) -> Steps[list[Column]]:
    surveys, unnamed = [], set()
    for i, name in enumerate(_names(header, width)):
        cells = [row.cells[i] for row in rows]
        yield 0.8 * i / width
        if not header or header.cell(i) == "":
            unnamed.add(name)
        if name not in unnamed or cells.count("") < len(cells):
            surveys.append(Survey(name, cells))
            yield from part(surveys[-1].look(), 0.8 * i / width, 0.8 * (i + 1) / width)
    if len(surveys) < 2:
        raise InputError(
            f"Read as {sheet.description}, the table has only one column. "
            "It needs a feature and a target."
        )

    likely_mark = mark_for(sum(survey.leaning for survey in surveys if survey.is_numeric))
    columns, share_each = [], 0.2 / len(surveys)
    for i, survey in enumerate(surveys):
        start = 0.8 + i * share_each
        yield start
        steps = survey.column(reading.decimal_mark, likely_mark or _usual_mark(sheet, survey))
        column = yield from part(steps, start, start + share_each)
        columns.append(replace(column, has_name=column.name not in unnamed))
    return columns


def _usual_mark(sheet: Sheet, survey: Survey) -> str | None:
    """Whoever separates cells with commas writes decimals with a point."""
    commas_inside = any("," in text for text in survey.spellings)
    return "." if sheet.separator == "," and not commas_inside else None


def _names(header: Row | None, width: int) -> list[str]:
    names: dict[str, None] = {}
    for i in range(width):
        name = (header and spelling(header.cell(i))[:60]) or f"Column {i + 1}"
        while name in names:
            name += f" ({i + 1})"
        names[name] = None
    return list(names)


def _preview(columns: list[Column], lines: Array) -> list[list[str]]:
    if len(columns) > PREVIEW_COLUMNS:
        columns = columns[: PREVIEW_COLUMNS - 1] + columns[-1:]

    def heading(column: Column) -> str:
        kind = (column.unit or "number") if column.is_numeric else "text"
        return f"{column.name} ({kind})"

    def cell(column: Column, row: int) -> str:
        entry = column.codes[row]
        if column.values is not None and not np.isnan(column.values[entry]):
            return spelling(float(column.values[entry]))
        return column.spellings[entry][:40]

    last = len(lines) - 1
    shown = dict.fromkeys([*range(min(PREVIEW_ROWS - 2, last)), max(last - 1, 0), last])
    rows = [[str(lines[row]), *(cell(column, row) for column in columns)] for row in shown]
    return [["Line", *map(heading, columns)], *rows]
