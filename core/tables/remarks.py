"""Sentences that tell the visitor what was done with their columns and rows."""

import numpy as np

from core.formatting import count, number
from core.steps import Steps
from core.tables.column import Array, Column
from core.tables.dataset import Variable
from core.tables.table import Table

MOST_NAMED = 8


def unused_columns(reasons: dict[str, str]) -> list[str]:
    sentences = [f"{name} is not used: {why}." for name, why in reasons.items()]
    return _bounded(sentences, "not used")


def special_cells(columns: list[Column]) -> list[str]:
    return _bounded([column.remark for column in columns if column.remark], "with such cells")


def gaps_in(column: Column, variable: Variable, rows: Array) -> str:
    gaps = np.flatnonzero(column.label_codes[rows] < 0)
    if not len(gaps):
        return ""
    amount = count(len(gaps), "row")
    if variable.labels:
        return f"{column.name} is missing in {amount}, which counts as one more category."
    median = number(variable.values[gaps[0]])
    return f"{column.name} has no number in {amount}, so its median, {median}, stands in."


def gaps(sentences: list[str]) -> list[str]:
    return _bounded([sentence for sentence in sentences if sentence], "with gaps")


def classes(labels: list[str]) -> str:
    named = ", ".join(f"“{label[:30]}”" for label in labels[:10])
    return f"Its {len(labels)} classes: {named}{' …' if len(labels) > 10 else '.'}"


def left_out_lines(
    table: Table, columns: list[Column], at_fault: Array
) -> Steps[list[tuple[int, str]]]:
    """Each line that is not trained on, with the reason, in the order of the file."""
    rows = np.flatnonzero(at_fault >= 0)
    lines, strays = np.concatenate([table.stray_lines, table.lines[rows]]), len(table.stray_lines)
    left_out = []
    for done, i in enumerate(np.argsort(lines).tolist()):
        if i < strays:
            reason = table.stray_reasons[i]
        else:
            row = rows[i - strays]
            column = columns[at_fault[row]]
            reason = column.fault(column.codes[row])
        left_out.append((int(lines[i]), reason))
        if done % 5000 == 0:
            yield done / len(lines)
    return left_out


def left_out_sentence(left_out: list[tuple[int, str]]) -> str:
    """Which rows were left out and why; past the first few, how many more."""
    named = [f"line {line:,}, as {why}" for line, why in left_out[:MOST_NAMED]]
    more = len(left_out) - len(named)
    ending = f"; and {more:,} more." if more else "."
    return f"Left out {count(len(left_out), 'row')}: {'; '.join(named)}{ending}"


def _bounded(sentences: list[str], kind: str) -> list[str]:
    more = len(sentences) - MOST_NAMED
    if more <= 1:
        return sentences
    return [*sentences[:MOST_NAMED], f"There are {more} more columns {kind}."]
