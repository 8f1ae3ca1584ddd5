import pytest

from core.lessons.catalog import LESSONS
from tests.visiting import Page

GROUPS = {
    "data": "function x_min x_max y_min y_max points noise added removed features "
    "train_size validation shift scale",
    "model": "start start_y layers hidden activation bias init_scale dropout penalty strength loss",
    "batches": "watch batch_size order zero_grad",
    "optimizer": "optimizer momentum beta1 beta2 weight_decay",
    "seeds": "seed split_seed data_seed",
}
ORDER = " ".join(GROUPS.values()).split()


@pytest.mark.parametrize("lesson", LESSONS)
def test_more_settings_come_in_one_order_on_every_page(lesson, monkeypatch):
    page, drawn = Page(lesson), []
    monkeypatch.setattr("ui.widgets.controls._widget", lambda state, name, _: drawn.append(name))
    page.rerun()
    main = len(drawn)
    drawn.clear()
    page.open("more")
    assert drawn[:3] == ["lr", page.state.settings.length_setting, "scheduler"]
    assert drawn[main:] == sorted(drawn[main:], key=ORDER.index)
    assert drawn[main:]
