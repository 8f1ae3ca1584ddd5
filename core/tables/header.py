"""Finds where a table begins under titles and notes, and whether it has a header."""

from collections import Counter
from itertools import takewhile

from core.tables.cells import is_missing, numeral, spelling
from core.tables.sheet import MOST_LINES_ABOVE_DATA, Cell, Row

ROWS_SAMPLED = 200


def split_header(rows: list[Row], has_header: bool | None) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows of data. None lets the rows decide."""
    top = rows[:MOST_LINES_ABOVE_DATA]
    body = rows[min(len(rows) // 2, MOST_LINES_ABOVE_DATA) :][:ROWS_SAMPLED]
    # Titles are narrower than the table. A column of row numbers often has no name.
    narrowest = max(commonest([len(row.filled) for row in body]) / 2, 2)
    wide = [row for row in top if len(row.filled) + (row.cell(0) == "") >= narrowest] or top
    numeric = [i for i in range(max(len(row.cells) for row in body)) if _holds_numbers(body, i)]

    header = _above_numbers(wide, numeric, top) if numeric else _above_labels(wide[0], rows)
    if header or has_header:
        first = header or wide[0]
        start = rows.index(first)
        return (None, rows[start:]) if has_header is False else (first, rows[start + 1 :])
    # A first row of data may be narrow because it has a gap.
    start = next(i for i, row in enumerate(rows) if row is wide[0] or any(map(numeral, row.cells)))
    return None, rows[start:]


def commonest(amounts: list[int]) -> int:
    counts = Counter(amounts)
    return max(counts, key=lambda amount: (counts[amount], amount))


def _above_numbers(wide: list[Row], numeric: list[int], top: list[Row]) -> Row | None:
    """A header has words where the table has numbers."""
    lines = {row.line for row in top}

    def has_words(row: Row) -> bool:
        cells = [(i, row.cell(i)) for i in numeric if _present([row.cell(i)])]
        words = [cell for i, cell in cells if not _is_like(cell, top[-1].cell(i))]
        return bool(words) and (2 * len(words) >= len(cells) or row is wide[0])

    def follows_a_blank_line(row: Row) -> bool:
        return row.line - 1 not in lines

    candidates = list(takewhile(has_words, wide))
    if not candidates:
        # Notes such as "Rows, 5" look like data, but stand apart from the header below them.
        later = next(filter(has_words, wide), None)
        is_header = later and follows_a_blank_line(later) and not any(map(numeral, later.cells))
        return later if is_header else None
    last_block = max(
        (i for i, row in enumerate(candidates) if follows_a_blank_line(row)), default=0
    )
    # Group names above the names, and units under them, repeat themselves or leave gaps.
    return max(candidates[last_block:], key=lambda row: len(set(row.filled)))


def _above_labels(first: Row, rows: list[Row]) -> Row | None:
    """Among labels alone, a header is a row whose words do not come again in their columns."""

    def entries(row: Row) -> set[tuple[int, str]]:
        return {(i, spelling(cell).casefold()) for i, cell in enumerate(row.cells) if cell != ""}

    later = (row for row in rows[:ROWS_SAMPLED] if row.line > first.line)
    return None if any(entries(first) & entries(row) for row in later) else first


def _is_like(cell: Cell, data: Cell) -> bool:
    """Whether it is a number as the data has them: "5 km" above plain numbers is a name."""
    ours, theirs = numeral(cell), numeral(data)
    return ours is not None and not (theirs and ours.unit[-1:].isalpha() and not theirs.unit)


def _present(cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if not is_missing(cell, among_numbers=True)]


def _holds_numbers(rows: list[Row], column: int) -> bool:
    cells = _present([row.cell(column) for row in rows])
    return bool(cells) and 2 * sum(bool(numeral(cell)) for cell in cells) >= len(cells)
