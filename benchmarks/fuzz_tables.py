"""Feeds the table reader odd and damaged files, under a cap on time and memory."""

import io
import math
import multiprocessing
import random
import re
import signal
import sys
import time
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import cache

import numpy as np
import openpyxl

from core.steps import InputError, finish
from core.tables.load import Reading, choose, load

SECONDS = 120
SECONDS_FOR_A_FILE = 10
MOST_MEMORY = 2 * 2**30
LONGEST_REPEAT = 100_000

CELLS = (
    *("1", "2", "0", "-3.5", "1.234", "1,5", "1 234", "12%", "$5", "(3)", "5 kg", "3+", "<1"),
    *("1e-200", "1e-99", "9e99", "1e308", "1e999", "nan", "inf", "٣", "²", "2020", "2021"),
    *("2030-01", "2030-12-31", "9999-12-31 23:59:59.999999", "0001-01-01", "13/01/2030"),
    *("", "NA", "?", "#WERT!", "a", "B", "EU", "id", "label", "Total", "Max", '"a\nb"', "é"),
)
SIGNS = (*"-|:,; \t\n\"'#.0e+(\\/@\0\u0301", '""', '" ', "1,", "1 ", "a.", "---", "\u0316\u0301")
XML_VALUES = ("", "0", "-1", "1e999", "nan", "99999999999", "s", "b", "e", "str", "XFD1048576")
XML_PIECES = (
    *("<row/>", "<c/>", "<a>", "<c><f/></c>", '<row><c r="GR1"><v>1</v></c></row>', "<xf/>"),
    *('<mergeCell ref="A2:C1048576"/>', '<mergeCell ref="A:A"/>', "<si><t>a</t></si>", "["),
)


def odd_text(rng: random.Random, longest_repeat: int) -> bytes:
    separator, height = rng.choice(",;\t| "), rng.choice([1, 2, 3, 8, 40])
    columns = [rng.sample(CELLS, rng.randint(1, 4)) for _ in range(rng.randint(1, 12))]
    lines = [separator.join(rng.choice(CELLS) for _ in columns)]
    lines += [separator.join(map(rng.choice, columns)) for _ in range(height)]
    text = "\n".join(lines)
    for _ in range(rng.randrange(3)):
        place, signs = rng.randint(0, len(text)), "".join(rng.sample(SIGNS, rng.randint(1, 3)))
        text = text[:place] + signs * _some(rng, longest_repeat) + text[place:]
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def damaged_workbook(rng: random.Random, longest_repeat: int) -> bytes:
    parts = dict(_workbook_parts())
    for _ in range(rng.randint(1, 3)):
        path = rng.choice([*parts, *["xl/worksheets/sheet1.xml"] * 10])
        pattern, replacement = rng.choice(
            [
                (r'(?<==")[^"]*', rng.choice(XML_VALUES)),
                (r"(?<=>)[^<]+", rng.choice(XML_VALUES + CELLS)),
                (r"(?<=>)(?=<)", rng.choice(XML_PIECES) * _some(rng, longest_repeat)),
                (r"<c .{0,80}?</c>|<[^<>]*/>", ""),
            ]
        )
        if found := list(re.finditer(pattern, parts[path][:10_000])):
            start, end = rng.choice(found).span()
            parts[path] = parts[path][:start] + replacement + parts[path][end:]
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, xml in parts.items():
            archive.writestr(path, xml)
    content = bytearray(file.getvalue())
    if rng.random() < 0.1:
        content[rng.randrange(len(content))] = rng.randrange(256)
    return bytes(content)


def check(content: bytes) -> str:
    """Raises unless the file gives a message, or datasets that can be scaled and squared."""
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        try:
            loaded = finish(load(content, Reading()))
        except InputError:
            return "refused"
        other = finish(choose(loaded.table, loaded.table.names[0], tuple(loaded.table.names)))
        for selection in (other, loaded.selection):
            assert bool(selection.error) != bool(selection.dataset)
            if data := selection.dataset:
                assert data.rows + selection.rows_left_out >= loaded.table.rows
                for variable in (*data.features, data.target):
                    spread = variable.values.std()
                    assert np.isfinite(spread) and (spread or not np.ptp(variable.values))
    return "dataset" if loaded.selection.dataset else "no dataset"


def main() -> None:
    for make in (odd_text, damaged_workbook):
        process = multiprocessing.get_context("spawn").Process(target=_fuzz, args=(make,))
        process.start()
        process.join()
        if process.exitcode:
            raise SystemExit(f"{make.__name__} found a fault")


def _fuzz(make: Callable[[random.Random, int], bytes]) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, signal.default_int_handler)
    outcomes, slowest, end = Counter[str](), (0.0, 0), time.monotonic() + SECONDS / 2
    while time.monotonic() < end:
        seed = outcomes.total()
        content, start = make(random.Random(seed), LONGEST_REPEAT), time.process_time()
        if sys.platform != "win32":
            signal.alarm(SECONDS_FOR_A_FILE)
        try:
            outcomes[check(content)] += 1
        except BaseException as error:
            error.add_note(f"The file is {make.__name__} with seed {seed}.")
            raise
        slowest = max(slowest, (time.process_time() - start, seed))
    print(f"{make.__name__}: {dict(outcomes)}; slowest {slowest[0]:.2f} s, with seed {slowest[1]}")


def _some(rng: random.Random, most: int) -> int:
    return round(math.pow(most, rng.random()))


@cache
def _workbook_parts() -> dict[str, str]:
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.append(["day", "share", "twice", "kind"])
    for i in range(1, 4):
        sheet.append([date(2030, 1, i), i / 8, "=2*B2", "ab"[i // 3]])
        sheet.cell(i + 1, 2).number_format = "0.0%"
    sheet.merge_cells("D2:D3")
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        paths = [path for path in archive.namelist() if "docProps" not in path]
        return {path: archive.read(path).decode() for path in paths}


if __name__ == "__main__":
    main()
