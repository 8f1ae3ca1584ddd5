from core.lessons.five_steps.model import SALES, TEST_SALES, TEST_WEATHER, WEATHER
from ui.lessons.five_steps.view import VIEW
from ui.widgets import markdown
from ui.widgets.controls import sidebar
from ui.widgets.page import open_lesson, stage
from ui.widgets.tabs import tabs

TABLE = markdown.table(
    ["Row", "Temperature", "Humidity", "Sales"],
    [
        [str(value) for value in (name, *weather, sales)]
        for name, weather, sales in zip(
            [1, 2, 3, 4, "Test"], [*WEATHER, TEST_WEATHER], [*SALES, TEST_SALES], strict=True
        )
    ],
)
WHY = f"""
Every update of every network is the same five lines. This model predicts a day's sales from two
weather readings.

{TABLE}

Each row is a **sample**. The readings are its **features**, and the sales its **label**. The
rows of one update are a **batch**, that update is an **iteration**, and one pass over all the
rows is an **epoch**. The model learns from the **training set**, and is judged on the
**test set**, which it never learns from.

The forward pass records which value came from which: the **computational graph**. `backward`
walks it from the loss to each weight by the chain rule, which is called **backpropagation**.
Step to that line, and the graph appears with its numbers.

Batch losses need not fall one by one, since each belongs to other rows. `backward` *adds* to
the gradients that are there, so without `zero_grad` every old gradient keeps pushing. That can
look good for a moment, but the weights then swing past the answer.

Unlike the classifier pages, this one shows the test loss throughout, as nothing is being tuned.
"""

state = open_lesson(VIEW)
sidebar(state, first_of_more=["batch_size", "order", "zero_grad"])
stage(VIEW, state)
tabs(state, WHY)
