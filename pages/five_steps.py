import streamlit as st

from core.lessons.five_steps import FIVE_STEPS, SALES, TEST_SALES, TEST_WEATHER, WEATHER
from core.moments import last_position, moment_at
from ui import compare, debugger, headline, layout, quick, words
from ui.component import mount
from ui.figures.five_steps import five_steps_scene

TABLE = words.table(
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

Batch losses need not fall one by one, since each belongs to other rows. `backward` *adds* to
the gradients that are there, so without `zero_grad` every old gradient keeps pushing. That can
look good for a moment, but the weights then swing past the answer.

Unlike the classifier pages, this one shows the test loss throughout, as nothing is being tuned.
"""

page = layout.open_lesson(FIVE_STEPS, more_settings=["zero_grad", "batch_size", "order", "seed"])
settings = page.settings
curves = quick.compute(page, also=[] if settings.zero_grad else [settings.but(zero_grad=True)])
healthy = None if settings.zero_grad else curves.pop()
history = curves[0].history

if page.conceals_run:
    st.markdown(TABLE)
    layout.tabs(page, WHY)
    st.stop()

end = last_position(history)
stepped_through, position = st.session_state.get("debugger", (None, 0))
comparing = len(page.experiment.runs) > 1
if stepped_through != settings:
    position = end if comparing or page.task else 0


def move_button(label: str, to: int, meaning: str, primary: bool = False) -> None:
    st.button(
        label,
        on_click=lambda: st.session_state.update(debugger=(settings, to)),
        disabled=to == position or not 0 <= to <= end,
        help=meaning,
        type="primary" if primary else "secondary",
    )


with st.container(horizontal=True, key="buttons"):
    move_button("Next step", position + 1, "Run one line of the loop.", primary=True)
    move_button("Back", position - 1, "Undo the last line.")
    move_button("Run to end", end, "Run all the epochs and show the test result.")
    move_button("Restart", 0, "Go back to before the first line.")

if position == end or comparing:
    headline.show(page, curves, notes=[f"The test day's real sales were {TEST_SALES}."])
else:
    note = "Nothing is being tuned here, so the test loss is drawn throughout."
    headline.show(page, curves, ended=False, notes=[note])

moment = moment_at(settings, history, position)
model, losses = st.columns([6, 5])
with model:
    mount("markup", debugger.markup(settings, moment), "model")
with losses:
    scene = five_steps_scene(curves, page.experiment.log, moment.updates_done, healthy)
    quick.chart(page, scene, curves=())
mount("markup", debugger.strip(settings, history, moment), "strip")
compare.table(page, curves)
layout.tabs(page, WHY)
