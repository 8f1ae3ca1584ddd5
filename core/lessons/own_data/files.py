"""The data file that the exported script reads."""

from collections.abc import Iterator

from core.export.files import Row, write_csv
from core.lessons.own_data.settings import OwnDataSettings
from core.steps import Steps
from core.tables.dataset import Variable

ROWS_AT_ONCE = 1000  # as Python numbers, a whole table would take four times the memory


def table_csv(settings: OwnDataSettings) -> Steps[bytes]:
    """The rows and columns that were trained on, in one plain notation."""
    table = settings.data
    variables = [*table.features, table.target]
    header = [variable.name for variable in variables]
    return (yield from write_csv(header, _rows(variables, table.rows), table.rows))


def _rows(variables: list[Variable], row_count: int) -> Iterator[Row]:
    for start in range(0, row_count, ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        yield from zip(*(_cells(variable, rows) for variable in variables), strict=True)


def _cells(variable: Variable, rows: slice) -> list[object]:
    values = variable.values[rows].tolist()
    return [variable.labels[number] for number in values] if variable.labels else list(values)
