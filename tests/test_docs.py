import re

from core.settings.fields import Choice
from tests.helpers import ROOT, each_lesson


@each_lesson
def test_every_link_parameter_and_value_is_documented(lesson):
    documented = set(
        re.findall(r"`(\w+)`", (ROOT / "docs" / "links.md").read_text(encoding="utf-8"))
    )
    for name, kind in lesson.default.fields().items():
        assert {name, *(kind.options if isinstance(kind, Choice) else ())} <= documented
