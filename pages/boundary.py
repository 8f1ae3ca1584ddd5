from ui.lessons.boundary.view import VIEW
from ui.widgets.controls import sidebar
from ui.widgets.page import open_lesson, stage
from ui.widgets.tabs import tabs

WHY = """
The network gives each point of the plane a score: above 0 it says blue, below 0 orange. The line
between the two is its **decision boundary**. It learns from the filled points, and the hollow
ones are the **validation set**.

Each small map shows what one unit responds to, and each line is a **weight**: blue is positive,
orange negative, and thick is large. The diamond at a unit's corner is its **bias**, which is added
to its sum. A unit of the first **hidden layer** can only split the plane along a line. The next
layer adds those lines up, and the **activation** between them is what lets the sum bend. A
well-chosen **feature** can do the same work: with x² and y², a circle needs no hidden layer.

**Backpropagation** finds every weight's **gradient** by the chain rule. It starts at the loss and
walks the **computational graph** backwards, multiplying by one slope at each step. Click a weight
and a point to follow it. A sigmoid's slope is at most 0.25, so through six layers the gradient
all but vanishes. A *saturated* unit sits on a flat end of its activation, and a *dead* ReLU gives
0 for every training point. Both pass next to nothing back. The chart's gradient size is the root
of the mean square over a layer's weights.

A penalty adds the weights' size to the loss, which works against **overfitting**. L2 shrinks all
weights, and L1 presses some to 0. The loss chart leaves the penalty out.

By keyboard: Tab to the weights or to the plane, move with the arrow keys, and press Enter.
"""

state = open_lesson(VIEW)
data = ["points", "noise", "added", "removed", "features"]
model = ["init_scale", "penalty", "strength"]
sidebar(
    state,
    beside=["dataset", "widths", "activation"],
    first_of_more=[*data, *model, "batch_size"],
)
stage(VIEW, state)
tabs(state, WHY)
