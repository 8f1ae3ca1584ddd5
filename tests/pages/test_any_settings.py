import random

import pytest

from core.settings.fields import Number
from tests.helpers import each_lesson, random_values, seeds

pytestmark = pytest.mark.usefixtures("without_remedies")


@pytest.mark.parametrize("seed", seeds(4))
@each_lesson
def test_every_control_is_drawn_with_its_value_whatever_the_others_are(open_page, lesson, seed):
    values = random_values(lesson, random.Random(seed), {"epochs": 12, "steps": 12})
    page = open_page(lesson.name, **{name: str(value).lower() for name, value in values.items()})
    page.opened["Compare"] = True
    page.with_table().open("more")
    settings, sidebar = page.state.settings, page.app.sidebar
    boxes = [*sidebar.selectbox, *sidebar.toggle, *sidebar.number_input, *sidebar.text_input]
    shown = {box.label: box.value for box in boxes}
    shown |= {label: slider["value"] for label, slider in page.sliders.items()}
    for name, field in settings.fields().items():
        if settings.uses(name) and name != "more_epochs":
            assert shown[field.label] == settings.value(name)
            if isinstance(field, Number) and field.slider:
                stops, (low, high) = page.sliders[field.label]["stops"], field.bounds(settings)
                assert stops == sorted(set(stops))
                assert low <= stops[0] < stops[-1] <= high
