from ui.lessons.linear_slope.view import VIEW
from ui.widgets.controls import sidebar
from ui.widgets.page import open_lesson, stage
from ui.widgets.tabs import tabs

WHY = """
The ten points lie on y = 2x. The model is y = m·x, and it has to find m from a random
start. It looks at **one random point** at a time, measures its error there, and nudges m.
That is stochastic gradient descent (SGD).

On this page an **epoch** is one such update. Elsewhere it means a whole pass over the data.

With absolute error the gradient does not shrink near the answer, so a fixed rate forces a
choice: a high one arrives fast and keeps bouncing, and a low one is precise but slow. A
**scheduler** can have both, by starting high and ending low.

A single drop freezes m wherever the bouncing happened to leave it, so its precision owes
something to the seed. Schedules that shrink the rate smoothly, or that follow the loss, depend
less on that luck.
"""

state = open_lesson(VIEW)
sidebar(state, first_of_more=["loss", "seed", "watch"])
stage(VIEW, state)
tabs(state, WHY)
