"""Keeps text as text in Streamlit's Markdown."""

import re
import string
from collections.abc import Iterable, Sequence


def literal(text: str) -> str:
    """It will show as it is: no formatting, images or links."""
    unlinked = re.sub(r"(?<=:)(?=[/\w])|(?<=www)(?=\.)|(?<=@)", "\u2060", text, flags=re.IGNORECASE)
    return re.sub(f"([{re.escape(string.punctuation)}])", r"\\\1", " ".join(unlinked.split()))


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [map(literal, columns), ["---"] * len(columns), *(map(literal, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
