"""What the workers and the server rely on."""

import pickle
import pickletools
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.fuzz_tables import check, damaged_workbook, odd_text
from core.tables.load import Reading, load, seconds_to_load
from tests.core.tables.reading import edited, loaded
from tests.tables import LINES, workbook


def rows(amount):
    body = [[f"n{i}", i / 7, "ab"[i % 2], i % 13 or "?"] for i in range(amount)]
    return [["name", "x", "kind", "y"], *body]


def text(amount):
    return "".join(",".join(map(str, row)) + "\n" for row in rows(amount)).encode()


@pytest.mark.parametrize("make", [lambda: text(20_000), lambda: workbook(A=rows(3000))])
def test_the_share_rises_in_small_steps(make):
    shares = [0, *load(make(), Reading()), 1]
    rises = [later - earlier for earlier, later in pairwise(shares)]
    assert -1e-9 < min(rises) <= max(rises) < 0.15


def test_more_rows_make_no_more_objects_to_unpickle():
    small, large = (pickle.dumps(loaded(text(amount))) for amount in (1000, 20_000))
    assert len(list(pickletools.genops(large))) < 1.1 * len(list(pickletools.genops(small)))
    result = pickle.loads(large)
    size = result.table.size_in_bytes + result.selection.dataset.size_in_bytes
    assert size + len(result.selection.left_out_listing) == pytest.approx(len(large), rel=0.02)


def test_the_estimate_sees_through_compression():
    padded = edited(LINES["workbook"], lambda xml: xml + " " * 20_000_000)
    assert len(padded) < 50_000
    assert seconds_to_load(padded) > 20 * seconds_to_load(LINES["workbook"])


@settings(max_examples=400)
@given(
    st.binary(max_size=60) | st.text(alphabet='019.,;\t\n\n "aNA-e|#+', max_size=60).map(str.encode)
)
def test_any_bytes_give_a_dataset_or_a_message(content):
    check(content)


@pytest.mark.parametrize("make", [odd_text, damaged_workbook])
def test_odd_files_give_a_dataset_or_a_message(make):
    outcomes = {check(make(random.Random(seed), 50)) for seed in range(200)}
    assert outcomes == {"refused", "no dataset", "dataset"}
