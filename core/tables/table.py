"""Finds the table in a sheet: its header, its rows, and what each column holds."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from core.history import Array
from core.tables.cells import is_missing, numeral, spelling
from core.tables.column import Column, Survey, mark_for
from core.tables.sheet import (
    MOST_LINES_ABOVE_DATA,
    MOST_ROWS,
    Cell,
    Reading,
    Row,
    Sheet,
    TableError,
    read_sheet,
)
from core.wording import count

_SUMMARY = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|average|mean):?", re.IGNORECASE)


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
    header, rows = _find_header(sheet.rows, reading.has_header)
    if not rows:
        raise TableError("The table has column names, but no rows of data under them.")
    if len(rows) > MOST_ROWS:
        raise TableError(f"The table has more than the limit of {MOST_ROWS:,} rows.")
    skipped = sheet.rows.index(header or rows[0])

    # A workbook's cells cannot slip sideways, so only text has rows that are too long.
    width = max(len(row.cells) for row in sheet.rows)
    if sheet.separator:
        width = len(header.cells) if header else _usual([len(row.cells) for row in rows])
    rows, left_out = _without_strays(rows, width)
    names = _names(header, width)
    surveys = [
        Survey(name, cells)
        for i, name in enumerate(names)
        if (cells := [_cell(row, i) for row in rows]).count("") < len(cells)
        or (header and _cell(header, i))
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
    return Table(columns, lines, left_out, description, sheet.sheet_names)


def _usual_mark(sheet: Sheet, survey: Survey) -> str | None:
    """Whoever separates cells with commas writes decimals with a point."""
    commas_inside = any("," in text for text in survey.spellings)
    return "." if sheet.separator == "," and not commas_inside else None


def _cell(row: Row, column: int) -> Cell:
    return row.cells[column] if column < len(row.cells) else ""


def _filled(row: Row) -> list[Cell]:
    return [cell for cell in row.cells if cell != ""]


def _usual(amounts: list[int]) -> int:
    return max(Counter(amounts).items(), key=lambda entry: entry[::-1])[0]


def _find_header(rows: list[Row], has_header: bool | None) -> tuple[Row | None, list[Row]]:
    """Titles and notes are narrower than the table, or stand apart from it above a blank line."""
    top = rows[:MOST_LINES_ABOVE_DATA]
    body = rows[min(len(rows) // 2, MOST_LINES_ABOVE_DATA) :][:200]
    usual = _usual([len(_filled(row)) for row in body])
    wide = [
        row for row in top if len(_filled(row)) + (row.cells[0] == "") >= max(usual / 2, 2)
    ] or top
    numeric = [i for i in range(max(len(row.cells) for row in body)) if _holds_numbers(body, i)]

    def names_numbers(row: Row) -> bool:
        """Whether it has words where the table has numbers, and at least as many as numbers."""
        cells = [cell for i in numeric if not is_missing(cell := _cell(row, i), True)]
        words = [cell for cell in cells if not numeral(cell)]
        return bool(words) and (2 * len(words) >= len(cells) or row is wide[0])

    first = wide[0]
    if numeric:
        lines = {row.line for row in top}
        candidates = [row for row in wide if names_numbers(row)]
        leading = next((i for i, row in enumerate(wide) if row not in candidates), len(wide))
        block = wide[:leading]
        if not block and candidates and candidates[0].line - 1 not in lines:
            block = candidates[:1] if all(map(_is_word, _filled(candidates[0]))) else []
        apart = [i for i, row in enumerate(block) if row.line - 1 not in lines]
        block = block[apart[-1] :] if apart else block
        first = max(block, key=lambda row: len(set(_filled(row))), default=first)
        found = bool(block)
    else:
        later = {
            (i, spelling(c).casefold())
            for row in rows[1:200]
            if row.line > first.line
            for i, c in enumerate(row.cells)
            if c != ""
        }
        found = not any((i, spelling(c).casefold()) in later for i, c in enumerate(first.cells))
    start = rows.index(first)
    if found if has_header is None else has_header:
        return first, rows[start + 1 :]
    # Without a header, a first row with a gap in it is still data.
    starts = (i for i, row in enumerate(rows[:start]) if any(map(numeral, row.cells)))
    return None, rows[next(starts, start) :]


def _is_word(cell: Cell) -> bool:
    return not numeral(cell)


def _holds_numbers(rows: list[Row], column: int) -> bool:
    cells = [cell for row in rows if not is_missing(cell := _cell(row, column), True)]
    return bool(cells) and 2 * sum(bool(numeral(cell)) for cell in cells) >= len(cells)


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
    for row in rows[-3:]:
        label = _filled(row)[0]
        if _SUMMARY.fullmatch(str(label)) and sum(label in other.cells for other in rows) == 1:
            left_out[row.line] = f"it is a summary (“{label}”)"
    kept = [row for row in rows if row.line not in left_out]
    if not kept:
        raise TableError("The table has no rows of data.")
    return kept, left_out


def _names(header: Row | None, width: int) -> list[str]:
    names: list[str] = []
    for i in range(width):
        name = (header and spelling(_cell(header, i))[:60]) or f"Column {i + 1}"
        while name in names:
            name += f" ({i + 1})"
        names.append(name)
    return names
