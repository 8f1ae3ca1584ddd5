"""Finds where a table begins under titles and notes, and whether it has a header."""

import math
from collections import Counter
from itertools import pairwise, takewhile

from core.tables.cells import DATE, is_missing, numeral, spelling
from core.tables.sheet import MOST_LINES_ABOVE_DATA, Cell, Row

ROWS_SAMPLED = 200
CELLS_SAMPLED = 5000
YEARS = range(1800, 2101)


def split_header(rows: list[Row], has_header: bool | None) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows of data. None lets the rows decide."""
    if has_header is None and _counts_the_rest(rows):
        return None, rows[1:]
    top = rows[:MOST_LINES_ABOVE_DATA]
    middle = min(len(rows) // 2, MOST_LINES_ABOVE_DATA)
    body = rows[middle : middle + ROWS_SAMPLED]
    body = body[: CELLS_SAMPLED // max(len(row.cells) for row in body)]
    # Titles are narrower than the table. A column of row numbers often has no name.
    narrowest = max(commonest([len(row.filled) for row in body]) / 2, 2)
    wide = [row for row in top if len(row.filled) + (row.cell(0) == "") >= narrowest] or top
    numeric = [i for i in range(max(len(row.cells) for row in body)) if _holds_numbers(body, i)]

    if not numeric:
        header = _above_labels(wide[0], rows)
    elif _has_numbers_for_names(wide[0], numeric, body):
        header = wide[0]
    else:
        header = _above_numbers(wide, numeric, top, body)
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


def _counts_the_rest(rows: list[Row]) -> bool:
    """scikit-learn's files begin with their numbers of rows and features, in place of names."""
    size = [str(len(rows) - 1), str(len(rows[-1].cells) - 1)]
    return len(rows) > 20 and rows[0].cells[:2] == size and not numeral(rows[0].cells[-1])


def _has_numbers_for_names(row: Row, numeric: list[int], body: list[Row]) -> bool:
    """Years, or a series such as 400, 450, 500, above numbers of another kind."""
    names = [_number(row.cell(i)) for i in numeric if row.cell(i) != ""]
    below = [_number(other.cell(i)) for other in body if other is not row for i in numeric]
    below = [value for value in below if not math.isnan(value)]
    if not (names and below and all(name.is_integer() for name in names)):
        return False
    steps = {later - earlier for earlier, later in pairwise(names)}
    are_years = all(int(name) in YEARS for name in names)
    if are_years and len(names) == 1:
        return len(row.filled) > 1 and not any(1000 < value < 3000 for value in below)
    if are_years and all(0 < abs(step) <= 25 for step in steps):
        like_years = sum(value.is_integer() and 1500 < value < 2500 for value in below)
        return 2 * like_years < len(below)
    is_series = len(names) > 2 and len(steps) == 1 and steps != {0}
    return is_series and sum(value.is_integer() for value in below) < 0.2 * len(below)


def _number(cell: Cell) -> float:
    found = numeral(cell)
    if not found or found.unit == DATE:
        return math.nan
    return found.with_comma if math.isnan(found.with_point) else found.with_point


def _above_numbers(
    wide: list[Row], numeric: list[int], top: list[Row], body: list[Row]
) -> Row | None:
    """A header has words where the table has numbers."""
    lines = {row.line for row in top}

    def has_words(row: Row) -> bool:
        cells = [(i, row.cell(i)) for i in numeric if _present([row.cell(i)])]
        words = [i for i, cell in cells if not _is_like(cell, top[-1].cell(i))]
        words = [i for i in words if not _is_common(row.cell(i), body, i)]
        if words and 2 * len(words) >= len(cells):
            return True
        # One word is enough in the first row, except above codes, which have words of their own.
        return row is wide[0] and any(_holds_numbers(body, i, share=0.9) for i in words)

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
    names = entries(first)
    return None if any(names & entries(row) for row in later) else first


def _is_like(cell: Cell, data: Cell) -> bool:
    """Whether it is a number as the data has them: "5 km" above plain numbers is a name."""
    ours, theirs = numeral(cell), numeral(data)
    return ours is not None and not (theirs and ours.unit[-1:].isalpha() and not theirs.unit)


def _is_common(cell: Cell, rows: list[Row], column: int) -> bool:
    """A word that many rows have, such as "more" among 2 and 4, is no name."""
    return sum(row.cell(column) == cell for row in rows) > max(0.15 * len(rows), 2)


def _present(cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if not is_missing(cell, among_numbers=True)]


def _holds_numbers(rows: list[Row], column: int, share: float = 0.5) -> bool:
    cells = _present([row.cell(column) for row in rows])
    return bool(cells) and sum(bool(numeral(cell)) for cell in cells) >= share * len(cells)
