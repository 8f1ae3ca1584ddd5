"""Takes in a visitor's table, shows how it was read, and lets them choose what to learn."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import streamlit as st

from core.datasets import IRIS_FILE
from core.tables.cells import spelling
from core.tables.column import Column
from core.tables.sheet import MOST_BYTES, SEPARATORS, Reading
from core.tables.table import Table
from core.tables.upload import Upload
from core.formatting import count
from ui import words
from ui.widgets.controls import bound
from ui.widgets.session import discard_uploads

PREVIEW_ROWS, PREVIEW_COLUMNS, LINES_NAMED = 5, 12, 8
ENCODINGS = {
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
}


def show(upload: Upload) -> None:
    if upload.error:
        st.error(words.literal(f"{upload.name}: {upload.error}"))
    if upload.table:
        _choices(upload, upload.table)
        _preview(upload, upload.table)
    if upload.name:
        _reading_options(upload)
    _sources(upload)


def left_out_sentence(upload: Upload) -> str:
    """Which rows were left out and why; past the first few, how many more."""
    if not upload.left_out:
        return ""
    named = [
        f"line {line:,}, as {why}" for line, why in islice(upload.left_out.items(), LINES_NAMED)
    ]
    more = len(upload.left_out) - len(named)
    ending = f"; and {more:,} more." if more else "."
    return f"Left out {count(len(upload.left_out), 'row')}: {'; '.join(named)}{ending}"


def _sources(upload: Upload) -> None:
    # New keys empty the boxes, so that the table is held in one place only.
    file_key, paste_key = (f"{box} {upload.files_received}" for box in ("file", "paste"))

    def take_file() -> None:
        if file := st.session_state[file_key]:
            with st.spinner("Reading the table…"):
                upload.receive(file.name, file.getvalue())
            discard_uploads()

    def take_cells() -> None:
        if text := st.session_state[paste_key]:
            upload.receive(
                "Pasted cells", text.encode(errors="replace"), Reading(encoding="utf-8-sig")
            )

    file, paste = st.columns(2)
    file.file_uploader(
        "Upload another table" if upload.name else "Upload a table",
        key=file_key,
        on_change=take_file,
        max_upload_size=MOST_BYTES // 2**20,
        help="CSV, TSV, text or XLSX, with one sample in each row.",
    )
    file.button(
        "Use an example",
        on_click=lambda: upload.receive(IRIS_FILE.name, IRIS_FILE.read_bytes()),
        help="The 150 iris flowers. Try a measurement as the target, too.",
    )
    paste.text_area(
        "Or paste cells",
        key=paste_key,
        on_change=take_cells,
        help="Copy them from a spreadsheet, paste them here, then click outside the box.",
    )


def _choices(upload: Upload, table: Table) -> None:
    names = list(table.columns)
    target, features, task = st.columns([2, 5, 2])
    key = f"{upload.files_received} {upload.reading}"
    with target:
        meaning = "The column to predict."
        bound(
            st.selectbox,
            "Target",
            f"target {key}",
            upload.target,
            upload.choose_target,
            options=names,
            help=meaning,
        )
    with features:
        bound(
            st.multiselect,
            "Features",
            f"features {key} {names.index(upload.target)}",
            upload.features,
            lambda chosen: upload.choose(chosen, upload.classify),
            options=[name for name in names if name != upload.target],
            help="The columns to predict it from. Text becomes categories.",
        )
    with task:
        bound(
            st.selectbox,
            "Task",
            f"task {key}",
            "Classification" if upload.classify else "Regression",
            lambda chosen: upload.choose(upload.features, chosen == "Classification"),
            options=["Regression", "Classification"],
            help="Regression predicts a number. Classification picks one of the labels.",
        )


def _preview(upload: Upload, table: Table) -> None:
    columns = list(table.columns.values())
    if len(columns) > PREVIEW_COLUMNS:
        columns = columns[: PREVIEW_COLUMNS - 1] + columns[-1:]

    def cell(column: Column, row: int) -> str:
        code = column.codes[row]
        if column.values is not None and not np.isnan(column.values[code]):
            return spelling(float(column.values[code]))
        return str(column.spellings[code][:40])

    heads = [f"{c.name} ({c.unit or 'number' if c.is_numeric else 'text'})" for c in columns]
    last = len(table.lines) - 1
    shown = dict.fromkeys([*range(min(PREVIEW_ROWS - 2, last)), max(last - 1, 0), last])
    rows = [[str(table.lines[row]), *(cell(column, row) for column in columns)] for row in shown]
    size = f"{count(len(table.lines), 'row')} and {count(len(table.columns), 'column')}"
    sentences = [f"{upload.name} has {size}.", table.description]
    sentences += [
        f"{name} is not used: {why}."
        for name, why in upload.unsuited.items()
        if name not in upload.features
    ]
    if upload.dataset:
        sentences.append(left_out_sentence(upload))
        if labels := upload.dataset.target.labels:
            named = ", ".join(f"“{label[:30]}”" for label in labels[:10])
            sentences.append(f"Its {len(labels)} classes: {named}{' …' * (len(labels) > 10)}")
    st.markdown(words.literal(" ".join(sentences)))
    st.container(key="preview").markdown(words.table(["Line", *heads], rows))
    if upload.dataset and len(upload.left_out) > LINES_NAMED:
        listing = "\n".join(f"line {line}: {why}" for line, why in upload.left_out.items())
        meaning = "Every line that was left out, and why."
        st.download_button(
            "Download the lines left out", lambda: listing, "left_out.txt", help=meaning
        )


def _reading_options(upload: Upload) -> None:
    def option(name: str, label: str, meaning: str, labels: Mapping[Any, str]) -> None:
        shown = {None: "Automatic", **labels}
        meanings = {text: value for value, text in shown.items()}

        def choose(text: str) -> None:
            upload.read(replace(upload.reading, **{name: meanings[text]}))

        current = shown[getattr(upload.reading, name)]
        bound(
            st.selectbox, label, f"reading {name}", current, choose, options=meanings, help=meaning
        )

    with st.expander("How to read it", expanded=not upload.table), st.container(horizontal=True):
        marks = {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
        option("decimal_mark", "Decimal mark", "What stands before the decimals.", marks)
        first = {True: "Column names", False: "Data"}
        option("has_header", "First row", "Whether the table starts with a header.", first)
        if upload.sheet_names:
            option(
                "sheet",
                "Sheet",
                "The sheet to read.",
                {name: f"“{name}”" for name in upload.sheet_names},
            )
        else:
            option("separator", "Separator", "What stands between cells.", SEPARATORS)
            option("encoding", "Encoding", "Change this if letters look wrong.", ENCODINGS)
