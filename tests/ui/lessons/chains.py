"""Reads a drawing of the chain rule as a student with a calculator would."""

import html
import re

from core.formatting import number


def value_of(text):
    return eval(text.replace("−", "-").replace("×", "*"))


def checked_gradients(markup, decimals=(3,)):
    """The result of each sum, top to bottom. Each must follow from its own printed numbers."""
    results = []
    for line in re.findall(r'<p class="lab-sum">(.*?)</p>', markup):
        working, result = html.unescape(re.sub("<[^>]+>", "", line)).split(" = ")
        assert result in [number(value_of(working), places) for places in decimals], line
        results.append(value_of(result))
    return results
