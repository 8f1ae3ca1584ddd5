from ui.lessons.linear_slope.view import VIEW
from ui.lessons.linear_slope.words import introduction
from ui.widgets.controls import sidebar
from ui.widgets.page import open_lesson, stage
from ui.widgets.tabs import tabs

WHY = """
On this page an **epoch** is one such update. Elsewhere it means a whole pass over the data.

**Stochastic** means random, and gives SGD its S. A small **batch** only estimates the gradient of
the whole loss. Once **noise** has scattered the points, each pulls the line its own way, so a
batch of 1 jitters even at the best line. The full batch averages the pulls, and with squared error
and a modest rate it glides, for ten times the work in each update. The preset “Jitter or glide”
shows both.

With absolute error the gradient does not shrink near the answer, so a fixed rate forces a
choice: a high one arrives fast and keeps bouncing, and a low one is precise but slow. A
**scheduler** can have both, by starting high and ending low.

A single drop freezes m wherever the bouncing happened to leave it, so its precision owes
something to the seed. Schedules that shrink the rate smoothly, or that follow the loss, depend
less on that luck.
"""

state = open_lesson(VIEW)
sidebar(state, beside=["noise", "bias", "batch_size"], first_of_more=["loss", "watch"])
stage(VIEW, state)
tabs(state, f"{introduction(state.settings)}\n{WHY}")
