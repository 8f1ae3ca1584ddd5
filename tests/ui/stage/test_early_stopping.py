import pytest

from core.lessons.own_data.examples import noisy_sine


@pytest.mark.long
def test_the_remedy_stops_at_the_marked_epoch_and_the_advice_ends_there(open_tab):
    tab = open_tab("own_data").with_table(noisy_sine())
    tab.type(layers=3, hidden=64, optimizer="adam", lr=0.01).train()
    best = tab.history.epochs["validation_loss"].argmin()
    assert f"Lowest validation loss: epoch {best}" in str(tab.chart)
    assert tab.remedy.startswith(f"Try {best} epochs")
    tab.press(tab.remedy).finish()
    assert "this is the best place to stop" in tab.sentence
    assert not [label for label in tab.buttons if label.startswith("Try")]
