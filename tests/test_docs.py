import re

import pytest

from core.settings.fields import Choice
from core.lessons import PAGES
from tests.helpers import ROOT


@pytest.mark.parametrize("lesson", PAGES, ids=lambda lesson: lesson.name)
def test_every_link_parameter_and_value_is_documented(lesson):
    documented = set(
        re.findall(r"`(\w+)`", (ROOT / "docs" / "links.md").read_text(encoding="utf-8"))
    )
    for name, kind in lesson.default.fields().items():
        assert {name, *(kind.options if isinstance(kind, Choice) else ())} <= documented
