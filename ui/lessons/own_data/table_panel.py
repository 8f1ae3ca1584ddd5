"""Takes in a visitor's table, shows how it was read, and lets them choose what to learn."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.tables.load import Reading, Selection, Table
from core.tables.sheet import MOST_BYTES, SEPARATORS
from ui.lessons.own_data import gallery
from ui.lessons.own_data.upload import WORK, File, State, Upload
from ui.widgets import markdown
from ui.widgets.controls import bound
from ui.widgets.session import discard_uploads
from ui.widgets.waiting import SECONDS_BEFORE_PROGRESS, watch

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


def catch_up(state: State) -> None:
    """Most tables are read so quickly that the page can wait for them."""
    if request := state.claims.get(WORK):
        request.wait(SECONDS_BEFORE_PROGRESS)
    with state.lock:
        state.extra(Upload).take_result(state)


def wait_for_reading(state: State, place: Any) -> None:
    """To be called last, so that the rest of the page is there to use meanwhile."""
    upload = state.extra(Upload)
    if upload.is_busy:
        watch(
            state,
            WORK,
            f"Reading {upload.newcomer.name}" if upload.newcomer else "Choosing the rows",
            place,
        )
        st.rerun()


def show(state: State) -> None:
    upload = state.extra(Upload)
    file, table, selection = upload.file, upload.table, upload.selection
    if upload.refusal:
        stays = f" {file.name} stays in place." if file else ""
        st.error(markdown.literal(upload.refusal + stays))
        if upload.newcomer:
            _reading_options(state, upload.newcomer, None)
    if file and table and selection:
        if selection.error:
            st.error(markdown.literal(f"{file.name}: {selection.error}"))
        _choices(state, table, selection)
        _preview(file, table, selection)
        if not (upload.refusal and upload.newcomer):
            _reading_options(state, file, table)
    if file:
        _sources(state)
        gallery.show(state)
    else:
        gallery.show(state)
        st.markdown(
            "Or bring your own, with one sample in each row. The last column is predicted from "
            "the others, unless you choose otherwise."
        )
        _sources(state)


def _sources(state: State) -> None:
    upload = state.extra(Upload)
    # New keys empty the boxes, so that the table is held in one place only.
    file_key, paste_key = (f"{box} {upload.files_received}" for box in ("file", "paste"))

    def take_file() -> None:
        file = st.session_state[file_key]
        if isinstance(file, UploadedFile):  # discarding it counts as a change too
            upload.receive(state, File(file.name, file.getvalue(), Reading()))
            discard_uploads()

    def take_cells() -> None:
        if text := st.session_state[paste_key]:
            content = text.encode(errors="replace")
            upload.receive(state, File("Pasted cells", content, Reading(encoding="utf-8-sig")))

    file, paste = st.columns(2)
    file.file_uploader(
        "Upload another table" if upload.file else "Upload a table",
        key=file_key,
        on_change=take_file,
        max_upload_size=MOST_BYTES // 2**20,
        help="CSV, TSV, text or XLSX, with one sample in each row.",
    )
    paste.text_area(
        "Or paste cells",
        key=paste_key,
        on_change=take_cells,
        help="Copy them from a spreadsheet, paste them here, then click outside the box.",
    )


def _choices(state: State, table: Table, selection: Selection) -> None:
    upload = state.extra(Upload)
    choose = partial(upload.choose, state, selection.target)
    target, features, task = st.columns([2, 5, 2])
    with target:
        bound(
            st.selectbox,
            "Target",
            f"target {id(table)}",
            selection.target,
            partial(upload.choose, state),
            options=table.names,
            help="The column to predict.",
        )
    with features:
        bound(
            st.multiselect,
            "Features",
            f"features {id(table)} {table.names.index(selection.target)}",
            list(selection.features),
            lambda chosen: choose(tuple(chosen), selection.classify),
            options=[name for name in table.names if name != selection.target],
            help="The columns to predict it from. Text becomes categories.",
        )
    with task:
        bound(
            st.selectbox,
            "Task",
            f"task {id(table)}",
            "Classification" if selection.classify else "Regression",
            lambda chosen: choose(selection.features, chosen == "Classification"),
            options=["Regression", "Classification"],
            help="Regression predicts a number. Classification picks one of the labels.",
        )


def _preview(file: File, table: Table, selection: Selection) -> None:
    st.markdown(
        markdown.literal(" ".join([f"{file.name}:", table.description, *selection.remarks]))
    )
    headings, *rows = table.preview
    st.container(key="preview").markdown(markdown.table(headings, rows))
    if selection.rows_left_out:
        st.download_button(
            "Download the lines left out",
            lambda: selection.left_out_listing,
            "left_out.txt",
            help="Every line that was left out, and why.",
            on_click="ignore",
        )


def _reading_options(state: State, file: File, table: Table | None) -> None:
    def option(name: str, label: str, meaning: str, labels: Mapping[Any, str]) -> None:
        shown = {None: "Automatic", **labels}
        meanings = {text: value for value, text in shown.items()}

        def choose(text: str) -> None:
            reading = replace(file.reading, **{name: meanings[text]})
            state.extra(Upload).receive(state, replace(file, reading=reading))

        current = shown.get(getattr(file.reading, name), "Automatic")
        bound(
            st.selectbox, label, f"reading {name}", current, choose, options=meanings, help=meaning
        )

    with st.expander("How to read it", expanded=not table), st.container(horizontal=True):
        marks = {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
        option("decimal_mark", "Decimal mark", "What stands before the decimals.", marks)
        first = {True: "Column names", False: "Data"}
        option("has_header", "First row", "Whether the table starts with a header.", first)
        if table and table.sheet_names:
            sheets = {name: f"“{name}”" for name in table.sheet_names}
            option("sheet", "Sheet", "The sheet to read.", sheets)
        else:
            option("separator", "Separator", "What stands between cells.", SEPARATORS)
            option("encoding", "Encoding", "Change this if letters look wrong.", ENCODINGS)
