"""From the bytes of a CSV or other text file to rows of cells."""

import csv
import io
import re

import chardet

from core.steps import InputError, Steps, part
from core.tables.separator import separator_of
from core.tables.sheet import (
    LONGEST_TEXT,
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_ROWS,
    SEPARATORS,
    Cell,
    Reading,
    Row,
    Sheet,
    add_row,
    shortened,
    too_many_columns,
)

CHARACTERS_PER_STEP = 50_000
LONGEST_ROW = 1_000_000

# Excel's separator hint, and the fences and rules of a table that was copied from Markdown.
_DECORATION = re.compile(r"^(?:sep=.|```\w*+|[ |:]*+---[-| :]*+)$", flags=re.MULTILINE)
_COMMENT = re.compile(r"#(?:[ #]|$)")


def read_text(content: bytes, reading: Reading) -> Steps[Sheet]:
    encoding = reading.encoding or _encoding_of(content)
    yield 0.05
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read()
    except UnicodeError:
        raise InputError(f"The file is not {encoding} text. Choose another encoding.") from None
    yield 0.06
    if any(sign in text for sign in ("sep=", "```", "---")):
        text = _DECORATION.sub("", text)
        yield 0.08
    lines = text.rstrip("\n").split("\n")
    yield 0.1
    comments = _count_comments(lines)
    separator = reading.separator or separator_of(lines[comments : comments + 2000])
    if 0 < comments < len(lines):
        names = _names_in_comment(lines[comments - 1], lines[comments], separator)
        lines[:comments] = [""] * (comments - 1) + [names]
    rows = yield from part(_split(lines, separator), 0.1, 1)
    kind = "plain" if content.isascii() else encoding
    return Sheet(
        rows,
        f"{kind} text, separated by {SEPARATORS[separator]}",
        separator,
        last_row_starts_quoted=lines[-1].startswith('"'),
    )


def _encoding_of(content: bytes) -> str:
    encoding = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=MOST_BYTES,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise InputError(
            "The file holds control characters, so it does not look like text. "
            "If it is, choose its encoding under How to read it."
        )
    return encoding


def _count_comments(lines: list[str]) -> int:
    """How many lines at the top start with “# ”."""
    top = lines[:MOST_ROWS]
    return next((i for i, line in enumerate(top) if not _COMMENT.match(line)), 0)


def _names_in_comment(comment: str, data: str, separator: str) -> str:
    """NumPy writes a header as a comment. Any other comment becomes a blank line."""

    def width(line: str) -> int:
        return len(line.split(None if separator == " " else separator, MOST_COLUMNS))

    names = comment.lstrip("# ") if separator == " " else comment
    return next((line for line in (names, comment) if width(line) == width(data)), "")


def _split(lines: list[str], separator: str) -> Steps[list[Row]]:
    def tidied(line: str) -> str:
        return (line.replace("\t", " ") if separator == " " else line).strip(" ") + "\n"

    reader = csv.reader(map(tidied, lines), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line, characters = 1, 0
    try:
        for fields in reader:
            length = len(lines[line - 1])
            if reader.line_num > line:
                source = "".join(map(tidied, lines[line - 1 : reader.line_num]))
                length = len(source)
                if length > LONGEST_ROW or not all(
                    _is_closed(cell, source) for cell in fields[:MOST_COLUMNS]
                ):
                    raise csv.Error
            if len(fields) > MOST_COLUMNS and "".join(fields[MOST_COLUMNS:]).strip():
                raise too_many_columns(line)
            cells: list[Cell] = list(map(str.strip, fields[:MOST_COLUMNS]))
            if length > LONGEST_TEXT:
                cells = [shortened(str(cell)) for cell in cells]
            add_row(rows, line, cells)
            line = reader.line_num + 1
            characters += length + 10
            if characters > CHARACTERS_PER_STEP:
                characters = 0
                yield reader.line_num / len(lines)
    except csv.Error:
        raise InputError(
            f"A cell on line {line:,} never ends, or has over {csv.field_size_limit():,} "
            "characters. Is a quotation mark missing?"
        ) from None
    return rows


def _is_closed(cell: str, source: str) -> bool:
    """A cell of many lines stands between two quotation marks, unless one was forgotten."""
    if "\n" not in cell:
        return True
    return any('"' + text.replace('"', '""') + '"' in source for text in (cell, cell.rstrip(" ")))
