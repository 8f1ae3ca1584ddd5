import pytest

from core.lessons.five_steps.moments import moment_at
from core.lessons.five_steps.settings import FiveStepsSettings
from tests.helpers import trained
from tests.ui.lessons.chains import checked_gradients
from tests.visiting import Tab
from ui.lessons.five_steps.graph import graph


@pytest.mark.parametrize("zero_grad", [True, False])
@pytest.mark.parametrize("batch_size", [1, 3, 4])
def test_the_graph_arrives_at_autograds_gradients(batch_size, zero_grad):
    settings = FiveStepsSettings(epochs=2, batch_size=batch_size, zero_grad=zero_grad)
    history = trained(settings).history
    for update, gradients in enumerate(history.updates["gradients"]):
        markup = graph(moment_at(settings, history, 5 * update + 4))
        assert checked_gradients(markup, (1, 3))[-3:] == pytest.approx(gradients, abs=0.051)


def test_the_graph_appears_on_the_line_that_walks_it():
    tab = Tab("five_steps")
    shown = ["lab-chain" in str(tab.press("Next step").chart["panels"]) for _ in range(5)]
    assert shown == [False, False, False, True, False]
