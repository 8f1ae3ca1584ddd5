"""Finds what separates the cells of a text."""

import re
from collections import Counter

import clevercsv

from core.steps import InputError
from core.tables.sheet import SEPARATORS

_QUOTED = re.compile(r'(?<![^\n,;\t| ])"(?:[^"]|"")*+"(?![^\n,;\t| ])')
_WORD = re.compile(r"[^0-9,;\t| \n.]+")
_INSIDE_A_NUMBER = re.compile(r"(?<=\d)[, ](?=\d)")
_ALIGNED_NUMBERS = re.compile(r"\d {2,}+\d")


def separator_of(lines: list[str]) -> str:
    lines = _sample(lines)
    common = [s for s in SEPARATORS if 2 * sum(s in line for line in lines) >= len(lines) > 0]
    if "\t" in common and all(_ALIGNED_NUMBERS.search(line) for line in lines):
        return " "  # columns that are lined up with both spaces and tabs

    # Commas and spaces inside numbers are no candidates while another separator is.
    has_commas = "," in common and "," in _INSIDE_A_NUMBER.sub("", "\n".join(lines))
    candidates = [s for s in common if s not in ", "]
    if has_commas and (candidates or _is_steady(",", lines)):
        candidates.append(",")
    candidates = candidates or common
    steady = [s for s in candidates if _is_steady(s, lines)]
    if len(steady) == 1:
        return steady[0]
    if len(candidates) < 2:
        return candidates[0] if candidates else ","

    try:
        dialect = clevercsv.Detector().detect("\n".join(lines)[:4000], delimiters=candidates)
    except clevercsv.Error:
        dialect = None
    if dialect is None:
        raise InputError("It is unclear what separates the cells. Choose it under How to read it.")
    return str(dialect.delimiter if dialect.delimiter in candidates else candidates[0])


def _sample(lines: list[str]) -> list[str]:
    """Some lines of data, with `a` for every word and every quoted cell.

    Only their shape matters, and clevercsv takes very long over some mixtures of signs.
    """
    text = "\n".join(lines[:2000])[:200_000]
    text = _WORD.sub("a", _QUOTED.sub("a", text))
    lines = [line.strip(" ") for line in text.split("\n") if line.strip()][:100]
    # The later lines are the likelier to be data than titles. The last may have been cut off.
    return lines[len(lines) // 3 : -1 if len(lines) > 10 else None]


def _is_steady(separator: str, lines: list[str]) -> bool:
    [(amount, times)] = Counter(line.count(separator) for line in lines).most_common(1)
    return amount > 0 and times >= 0.9 * len(lines)
