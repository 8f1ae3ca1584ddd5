from functools import partial

import streamlit as st

from core.lessons.own_data import FEWEST_ROWS_TO_SPLIT, OWN_DATA, best_line
from core.tables.dataset import Dataset
from core.tables.upload import Upload
from core.wording import count, line_equation
from ui import layout, live, table_panel, words
from ui.evaluations import Evaluations
from ui.figures.own_data import own_data_scene
from ui.session import current_visitor
from ui.training import forget, training_on

WHY = """
Your table is trained by the same loop as the lessons. A **numeric target** gets regression, with
squared error as its loss. **Labels** get classification, with cross-entropy.

Columns are scaled to mean 0 and spread 1, using the training rows only. Without that, a column
in the thousands needs a far smaller learning rate than one in the tenths, and no rate suits
both. Results are turned back into your file's units.

From 20 rows on, 15% of them are held out for validation and another 15% as the test set.

Only you see your table. It stays in the server's memory, never goes into a link, and is dropped
a few minutes after you close this tab.
"""


def take_up(dataset: Dataset | None) -> None:
    """Curves of another table would be lies about this one."""
    forget(page)
    Evaluations.on(page).clear()
    page.attach(table=dataset)
    settings = page.settings
    if (
        dataset
        and settings.lr == OWN_DATA.default.lr > settings.safe_rate
        and settings.scale
        and settings.optimizer == "sgd"
    ):
        page.change(lr=settings.safe_rate)
        page.notices = [
            f"The usual rate could diverge on this table, so it is now {page.settings.lr}."
        ]


def facts(dataset: Dataset) -> tuple[dict[str, str], list[str]]:
    results, notes = {"Rows used": f"{dataset.rows:,}"}, dataset.warnings
    if line := best_line(dataset):
        results["Best-fit slope"] = words.result("slope", line[0])
        equation = line_equation(line[0], line[1], abs(dataset.target.values).max())
        notes.append(f"Best fit to all rows: {equation}.")
    if not page.settings.held_out_rows:
        notes.append(
            f"Under {FEWEST_ROWS_TO_SPLIT} rows is too small to split, so it is trained whole."
        )
    if upload.left_out:
        notes.append(f"{count(len(upload.left_out), 'row')} left out.")
    return results, notes


upload = current_visitor().belongings.setdefault("upload", Upload())
page = layout.open_lesson(OWN_DATA, more_settings=["scale", "layers", "hidden"])
if page.settings.table is not upload.dataset:
    take_up(upload.dataset)

show_table = partial(table_panel.show, upload)
if upload.dataset is None:
    layout.heading(page)
    if not upload.name:
        st.markdown(
            "One sample in each row. The last column is predicted from the others, "
            "unless you choose otherwise."
        )
    show_table()
else:
    results, notes = facts(upload.dataset)
    live.show(page, own_data_scene, results, notes, before_training=show_table)
    layout.tabs(page, WHY, {"Table": show_table} if training_on(page) else {})
