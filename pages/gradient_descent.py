from functools import partial

from core.training.optimizers import OPTIMIZERS
from ui.lessons.gradient_descent.tabs import map_tab, momentum_tab
from ui.lessons.gradient_descent.view import VIEW
from ui.widgets.controls import sidebar, view_switch
from ui.widgets.page import open_lesson, stage
from ui.widgets.tabs import tabs

WHY = """
A skier in thick fog cannot see the valley, but can feel the slope underfoot. So she takes a
step downhill, feels again, and repeats. That is gradient descent:

**x ← x − learning rate × f′(x)**

The slope is also called the **gradient**. Its *sign* says which way to go, and its *size* how
steep it is. The **learning rate** is her stride. Too short, and she needs a great many steps.
Too long, and she lands on the far side of the valley, perhaps higher than before.

A valley holds plain gradient descent only if the rate is below 2 / f″, where f″ says how
sharply its floor curves. And she only ever finds the valley she is in: it may be a
**local minimum**, with a deeper one behind the next ridge.

In a narrow valley the steep walls set that limit, and at so low a rate she crawls along the
floor. Other **optimizers** remember past gradients. With **momentum** she keeps a share β of her
last move: pushes from the two walls cancel, and pushes along the floor add up. Adagrad and
RMSprop divide each direction by the size of its past gradients, and **Adam** does both.

Choose one, and its equations appear under the chart, with the numbers of the step on screen.
The arrows show the part of that step which is due to the gradient, the part which was carried
over, and the step itself. Short steps are drawn enlarged, and say by how much. The rate and β are
**hyperparameters**: you choose them, and training does not.
"""


def surface_switch() -> None:
    if state.settings.landscape.is_surface:
        view_switch(state, "surface", "3-D surface", "Drag the surface to turn it.")


state = open_lesson(VIEW)
function = ["function", "x_min", "x_max", "y_min", "y_max", "start", "start_y"]
optimizer = ["optimizer", *OPTIMIZERS[state.settings.optimizer].settings]
sidebar(state, beside=["formula", *optimizer], first_of_more=function, switches=surface_switch)
stage(VIEW, state)
tabs(
    state, WHY, {"Map": partial(map_tab, state), "Rate and momentum": partial(momentum_tab, state)}
)
