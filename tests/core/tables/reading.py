"""Reads a table to its end, for the tests in this folder."""

import io
import zipfile

import pytest

from core.steps import InputError, finish
from core.tables.load import Reading, choose, load


def loaded(content, **reading):
    content = content.encode() if isinstance(content, str) else content
    return finish(load(content, Reading(**reading)))


def selected(content, **reading):
    return loaded(content, **reading).selection


def chosen(content, *choices):
    return finish(choose(loaded(content).table, *choices))


def refusal(content):
    with pytest.raises(InputError) as refused:
        loaded(content)
    return str(refused.value)


def pairs(selection):
    [feature] = selection.dataset.features
    return list(zip(feature.values, selection.dataset.target.values, strict=True))


def said(selection):
    return " ".join(selection.remarks)


def edited(workbook, change, path="xl/worksheets/sheet1.xml"):
    """The workbook with one part's XML passed through `change`."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            xml = old.read(name).decode()
            new.writestr(name, change(xml) if name == path else xml)
    return file.getvalue()
