from functools import partial

import streamlit as st

from ui.lessons.own_data import table_panel
from ui.lessons.own_data.view import VIEW
from ui.widgets.controls import sidebar
from ui.widgets.page import open_lesson, stage
from ui.widgets.tabs import tabs

WHY = """
Your table is trained by the same loop as the lessons. A **numeric target** gets regression, with
squared error as its loss. **Labels** get classification, with cross-entropy.

Columns are scaled to mean 0 and spread 1, using the training rows only. Without that, a column
in the thousands needs a far smaller learning rate than one in the tenths, and no rate suits
both. Results are turned back into your file's units.

From 20 rows on, 15% of them are held out for validation and another 15% as the test set.

A network with many more weights than there are rows can pass through every training row, noise
and all. Its training loss goes on falling while its validation loss turns up. That is
**overfitting**, and the noisy sine shows it: go back to the lowest validation loss, and the curve
is still smooth.

Only you see your table. It stays in the server's memory, never goes into a link, and is dropped
a few minutes after you close this tab.
"""

state = open_lesson(VIEW)
table_panel.catch_up(state)
state.page_shows_run = True  # the table makes way for the chart
sidebar(state, first_of_more=["scale", "layers", "hidden", "batch_size"])
stage(VIEW, state)
progress = st.empty()
if state.playback:
    tabs(state, WHY, {"Table": partial(table_panel.show, state)})
elif state.settings.can_run:
    table_panel.show(state)
    tabs(state, WHY)
else:
    table_panel.show(state)
table_panel.wait_for_reading(state, progress)
