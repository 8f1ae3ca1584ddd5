import csv
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.tables.reading import chosen, loaded, pairs, refusal, said, selected
from tests.tables import CLEAN, HOSTILE, LABELS, LINES, NAMES, POINTS, workbook


@pytest.mark.parametrize("form", LINES)
def test_every_form_gives_the_same_points(form):
    selection = selected(LINES[form])
    assert pairs(selection) == POINTS
    assert selection.dataset.best_line == pytest.approx([2, 1])


def test_names_keep_their_accents():
    assert loaded(LINES["windows"]).table.names == ["Quantité", "Réaction"]


def test_rows_left_out_are_named_with_the_cause():
    selection = selected(CLEAN + "8,NA\n\n,3\nabout 2,5\n1,2,3\n")
    assert selection.left_out_listing.decode().splitlines() == [
        "line 7: effect is missing (“NA”)",
        "line 9: dose is empty",
        "line 10: dose is not a number like the others (“about 2”)",
        "line 11: it has 3 cells, where the table has 2",
    ]
    assert said(selection).startswith("Left out 4 rows: line 7, as effect is missing (“NA”); line")


def test_ambiguous_numbers_are_asked_about():
    text = "a;b\n1;1.500\n2;2.250\n"
    assert "could be 1.5 or 1500" in refusal(text)
    assert pairs(selected(text, decimal_mark=",")) == [(1, 1500), (2, 2250)]
    assert pairs(selected(text, decimal_mark=".")) == [(1, 1.5), (2, 2.25)]


def test_labels_that_differ_in_case_or_spaces_are_one_class():
    target = selected("x,pet\n1,Cat\n5,dog\n2, ＣAT \n7,Dog.\n").dataset.target
    assert (target.labels, target.values.tolist()) == (["Cat", "dog"], [0, 1, 0, 1])


def test_ids_are_left_out_but_never_the_only_feature():
    assert selected(HOSTILE).features == tuple(NAMES)
    assert selected(HOSTILE).dataset.target.labels == LABELS
    assert selected("id,y\n1,3\n2,5\n3,7\n").features == ("id",)


def test_the_task_can_be_overruled():
    graded = chosen("x,grade\n5,1\n2,1.0\n9,2\n", "grade", ("x",), True)
    assert graded.dataset.target.labels == ["1", "2"]
    assert "holds labels" in chosen(HOSTILE, "kind", None, False).error
    assert "at least one feature" in chosen(HOSTILE, "kind", ()).error


def test_too_many_classes_still_show_the_table():
    result = loaded("x,y\n" + "".join(f"{i},c{i % 101}\n" for i in range(303)))
    assert (result.table.rows, result.selection.dataset) == (303, None)
    assert "limit is 100" in result.selection.error


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(101 * 2**20))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"1,2\n" * 3_000_000, "limit of 10 MB"),
        (lambda: "x,y\n" + "1,2\n" * 200_001, "limit of 200,000 rows"),
        (lambda: ("1," * 200 + "1\n") * 3, "limit of 200 columns"),
        (lambda: workbook(Wide=[range(300)] * 3), "limit of 200 columns"),
        (bomb, "unpacks to more than"),
        (lambda: b"PK\x03\x04 cut short", "damaged"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(50), "does not look like text"),
        (lambda: "", "empty"),
        (lambda: "x,y\n", "no rows"),
        (lambda: "x\n1\n2\n", "only one column"),
        (lambda: "x,y\n1,5,4,0\n2,5,6,0\n", "do not fit the header"),
        (lambda: 'x,y\n1,"a\n' + "2,b\n" * 9, "quotation mark"),
        (lambda: 'x,y\n1,"a\n2,b\n3,"c"\n4,d\n', "on line 2 never ends"),
        (lambda: ",".join(f"c{i}" for i in range(200)) + "\n1,2" * 60_000, "cells"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, cause):
    assert cause in refusal(make())


@given(
    rows=st.lists(
        st.tuples(*[st.integers(-(10**8), 10**8).map(lambda n: n / 100)] * 2),
        min_size=2,
        max_size=12,
    ),
    notation=st.sampled_from(
        [
            (",", ".", ""),
            (",", ".", ","),
            (";", ",", "."),
            (";", ",", " "),
            ("\t", ",", ""),
            ("|", ".", "'"),
        ]
    ),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    top=st.sampled_from([[], [["x", "y"]], [["A title"], [], ["x", "y"]]]),
)
def test_any_numbers_survive_any_notation(rows, notation, encoding, top):
    separator, mark, grouping = notation
    local = str.maketrans({".": mark, ",": grouping})
    text = io.StringIO()
    cells = [[f"{value:,.2f}".translate(local) for value in row] for row in rows]
    csv.writer(text, delimiter=separator).writerows(top + cells)
    assert pairs(selected(text.getvalue().encode(encoding))) == rows


MARKS = "Name,Hours,Score\nAda,1,12\nBen,3,16\nMax,4,18\nDi,6,22\n"


@pytest.mark.parametrize(
    "summary",
    [
        "Class total,14,68",
        "Gesamtergebnis,14,68",
        "Class average,3.5,17",
        "Max,6,22",
        "Std dev,2,4",
        "\n,14,68",
        "All,14,68",
    ],
)
def test_a_summary_row_is_left_out_and_named(summary):
    selection = selected(MARKS + summary)
    assert (selection.dataset.rows, selection.rows_left_out) == (4, 1)


def test_subtotals_are_left_out_but_lookalikes_are_data():
    assert selected(MARKS.replace("Max", "North Total")).dataset.rows == 3
    assert selected(MARKS + "Max,5,20\nTotal Recall,7,24").dataset.rows == 6
    assert selected("x,y\n1,2\n2,4\n3,6\n6,12\n").dataset.rows == 4


def test_dates_and_a_shared_unit_are_numbers_and_other_suffixes_are_labels():
    result = loaded("day,mass\n2030-02-27,50 kg\n2030-03-01,51.5 kg\n2030-03-02,52 kg\n")
    assert pairs(result.selection) == [(0, 50), (2, 51.5), (3, 52)]
    assert result.table.preview[0] == ["Line", "day (days since 2030-02-27)", "mass (kg)"]
    assert selected("x,form\n1,7a\n5,7b\n2,7a\n").dataset.target.labels == ["7a", "7b"]
    assert loaded("5 km,10 km\n20,42\n25,53\n22,47\n").table.names == ["5 km", "10 km"]


def test_labels_that_all_differ_are_warned_about():
    [warning] = selected("x,pace\n1,5:11\n4,5:20\n2,6:01\n8,6:30\n").dataset.warnings
    assert "pace is read as labels" in warning


def test_the_preview_has_the_first_and_last_rows():
    table = loaded("x,pet\n" + "".join(f"{i}.50,{'ab'[i % 2]}\n" for i in range(9))).table
    assert table.description.startswith("9 rows and 2 columns. Read as plain text")
    assert table.preview[1:] == [
        ["2", "0.5", "a"],
        ["3", "1.5", "b"],
        ["4", "2.5", "a"],
        ["9", "7.5", "b"],
        ["10", "8.5", "a"],
    ]


@pytest.mark.parametrize("separator", ",;\t")
def test_a_quoted_cell_may_have_many_lines(separator):
    text = io.StringIO()
    story = 'She said "no", twice;\n\n' + "and went on\n" * 20
    rows = [[x, f"{story}{x}", y] for x, y in POINTS]
    csv.writer(text, delimiter=separator).writerows([["x", "story", "y"], *rows])
    result = loaded(text.getvalue())
    assert pairs(result.selection) == POINTS
    assert result.table.lines.tolist() == [2, 25, 48, 71, 94]


@pytest.mark.parametrize(
    "error", ["#SPILL!", "#CALC!", "#WERT!", "#¡VALOR!", "#NOM?", "#N/D", "#ЗНАЧ!", "Err:502"]
)
def test_a_spreadsheets_error_is_missing(error):
    selection = selected(f"x,y\n1,a\n5,b\n2,{error}\n7,a\n".encode("utf-8-sig"))
    assert selection.dataset.target.labels == ["a", "b"]
    assert f"y is missing (“{error}”)" in said(selection)


def test_labels_may_start_with_a_hash():
    assert selected("x,y\n1,#red\n5,#1\n2,#red\n").dataset.target.labels == ["#red", "#1"]


@pytest.mark.parametrize(
    "dates",
    [
        "2030-01 2030-02 2030-03",
        "Jan-2030 Feb-2030 Mar-2030",
        "5-Jan-2030 5-February-2030 5-mar-2030",
        "2030/1/13 2030/2/13 2030/3/13",
        "13/01/2030 13/02/2030 13/03/2030",
        "1/13/2030 2/13/2030 3/13/2030",
        "01.01.2030 01.02.2030 01.03.2030",
    ],
)
def test_dates_with_one_meaning_are_days(dates):
    text = "when,y\n" + "".join(f"{date},{i}.5\n" for i, date in enumerate(dates.split()))
    assert pairs(selected(text)) == [(0, 0.5), (31, 1.5), (59, 2.5)]


def test_dates_with_two_meanings_are_not_guessed():
    assert selected("when,y\n01/02/2030,1\n01/03/2030,5\n").dataset.features[0].labels


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Town,2020,2010,2000\nA,5,6,7\nB,90,80,70\n", ["Town", "2020", "2010", "2000"]),
        ("Town,2020\nA,5\nB,90\n", ["Town", "2020"]),
        ("400,450,500\n0.1,0.5,0.7\n0.2,0.4,0.9\n", ["400", "450", "500"]),
        ("A,2001,2003\nB,1999,2010\nC,2005,2006\n", ["Column 1", "Column 2", "Column 3"]),
        ("1,2,3\n2,4,5\n3,7,9\n", ["Column 1", "Column 2", "Column 3"]),
        ("# made by a logger\n" * 50 + "# x y\n1 5\n2 7\n", ["x", "y"]),
        ("#,x,y\n1,5,2\n2,7,4\n", ["#", "x", "y"]),
        ('"x","y"\n"a",5,2\n"b",7,4\n', ["Column 1", "x", "y"]),
        ("x,x,x (2)\n1,5,2\n2,7,4\n", ["x", "x (2)", "x (2) (3)"]),
    ],
)
def test_the_names_are_found(text, names):
    assert loaded(text).table.names == names


def test_an_extra_cell_between_commas_is_not_taken_for_a_row_name():
    assert "do not fit the header" in refusal("x,y\n1,2,5\n2,4,5\n3,6,5\n")


def test_a_bound_is_its_number_among_numbers_and_a_label_otherwise():
    selection = selected("x,y\n<0.5,1.5\n2,4\n3,6\n10+,20\n")
    assert pairs(selection) == [(0.5, 1.5), (2, 4), (3, 6), (10, 20)]
    assert selection.remarks == ["In x, “<0.5” is taken as 0.5, “10+” is taken as 10."]
    assert selected("x,y\n1,<=50K\n5,>50K\n").dataset.target.labels == ["<=50K", ">50K"]


def test_long_labels_that_differ_only_at_the_end_stay_apart():
    text = "x,y\n" + "".join(f"{i},{'long ' * 1000}{i % 2}\n" for i in range(4))
    assert selected(text).dataset.target.values.tolist() == [0, 1, 0, 1]


def test_a_long_line_of_dashes_is_just_a_row_left_out():
    assert pairs(selected(CLEAN + "-" * 100_000 + "x\n")) == POINTS
