"""Tables of any size, as files. No two are alike, so that nothing has cached them."""

import io
import zipfile

import numpy as np
import openpyxl

from benchmarks.report import unused_number
from core.training.history import Array

SHEET = "xl/worksheets/sheet1.xml"


def numbers(rows: int, columns: int) -> Array:
    """The last column follows from the others."""
    draw = np.random.default_rng(unused_number())
    inputs = draw.normal(size=(rows, columns - 1))
    return np.column_stack([inputs, inputs.sum(axis=1) + draw.normal(size=rows)]).round(2)


def as_csv(table: Array) -> bytes:
    lines = [_names(table), *table.tolist()]
    return "\n".join(",".join(map(str, line)) for line in lines).encode()


def as_xlsx(table: Array) -> bytes:
    """openpyxl writes the header. It would take a minute over millions of cells."""
    book, header_only, file = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.worksheets[0].append(_names(table))
    book.save(header_only)
    rows = "".join(
        f"<row><c><v>{'</v></c><c><v>'.join(map(str, row))}</v></c></row>" for row in table.tolist()
    )
    with (
        zipfile.ZipFile(header_only) as original,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for path in original.namelist():
            xml = original.read(path).decode()
            if path == SHEET:
                xml = xml.replace("</sheetData>", f"{rows}</sheetData>")
            archive.writestr(path, xml)
    return file.getvalue()


def _names(table: Array) -> list[str]:
    return [f"measure {number}" for number in range(table.shape[1])]
