import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.lessons.own_data import OwnDataSettings, best_line
from core.remedies import remedy
from core.run import run
from core.tables.sheet import Reading
from core.tables.upload import Upload
from core.verdicts import judge
from tests.tables import CLEAN, HOSTILE, HOUSES, LABELS, LINES, MIXED, NAMES, POINTS, workbook


def upload(content, **reading):
    result = Upload()
    result.receive(
        "table", content.encode() if isinstance(content, str) else content, Reading(**reading)
    )
    return result


def pairs(dataset):
    [feature] = dataset.features
    return list(zip(feature.values, dataset.target.values, strict=True))


@pytest.mark.parametrize("form", LINES)
def test_every_form_gives_the_same_points(form):
    dataset = upload(LINES[form]).dataset
    assert pairs(dataset) == POINTS
    assert best_line(dataset) == pytest.approx([2, 1])


def test_names_keep_their_accents():
    assert list(upload(LINES["windows"]).table.columns) == ["Quantité", "Réaction"]


def test_rows_left_out_are_named_with_the_cause():
    assert upload(CLEAN + "8,NA\n\n,3\nabout 2,5\n1,2,3\n").left_out == {
        7: "effect is missing (“NA”)",
        9: "dose is empty",
        10: "dose is not a number like the others (“about 2”)",
        11: "it has 3 cells, where the table has 2",
    }


def test_ambiguous_numbers_are_asked_about():
    text = "a;b\n1;1.500\n2;2.250\n"
    assert "could be 1.5 or 1500" in upload(text).error
    assert pairs(upload(text, decimal_mark=",").dataset) == [(1, 1500), (2, 2250)]
    assert pairs(upload(text, decimal_mark=".").dataset) == [(1, 1.5), (2, 2.25)]


def test_labels_that_differ_in_case_or_spaces_are_one_class():
    target = upload("x,pet\n1,Cat\n5,dog\n2, CAT \n7,Dog\n").dataset.target
    assert (target.labels, target.values.tolist()) == (["Cat", "dog"], [0, 1, 0, 1])


def test_ids_are_left_out_but_never_the_only_feature():
    assert upload(HOSTILE).features == NAMES
    assert upload(HOSTILE).dataset.target.labels == LABELS
    assert upload("id,y\n1,3\n2,5\n3,7\n").features == ["id"]


def test_the_task_can_be_overruled():
    table = upload("x,grade\n5,1\n2,1.0\n9,2\n")
    table.choose(["x"], classify=True)
    assert table.dataset.target.labels == ["1", "2"]
    table = upload(HOSTILE)
    table.choose(NAMES, classify=False)
    assert "holds labels" in table.error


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
        (lambda: "x,y\n" + "".join(f"{i},c{i % 101}\n" for i in range(303)), "limit is 100"),
        (bomb, "unpacks to more than"),
        (lambda: b"PK\x03\x04 cut short", "damaged"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(50), "does not look like text"),
        (lambda: "", "empty"),
        (lambda: "x,y\n", "no rows"),
        (lambda: "x\n1\n2\n", "only one column"),
        (lambda: "x,y\n1,5,4,0\n2,5,6,0\n", "do not fit the header"),
        (lambda: 'x,y\n1,"a\n' + "2,b\n" * 9, "quotation mark"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, cause):
    assert cause in upload(make()).error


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
    assert pairs(upload(text.getvalue().encode(encoding)).dataset) == rows


@settings(max_examples=600)
@given(
    st.binary(max_size=60) | st.text(alphabet='019.,;\t\n\n "aNA-e|', max_size=60).map(str.encode)
)
def test_any_bytes_give_a_dataset_or_a_message(content):
    result = upload(content)
    assert bool(result.error) != bool(result.dataset)


def test_defaults_reach_the_exact_line_in_the_files_units():
    history = run(OwnDataSettings(table=upload(HOUSES).dataset))
    assert history.epochs["predictions"][-1][[0, -1]] == pytest.approx([130_000, 430_000], abs=1e-4)
    assert history.epochs["loss"][0] > 1e9


def test_unscaled_it_diverges_and_the_scale_is_named_and_cured():
    unscaled = OwnDataSettings(table=upload(HOUSES).dataset, scale=False, lr=0.01)
    verdict = judge(unscaled, run(unscaled))
    assert verdict.outcome == "Diverged"
    assert "scale" in verdict.evidence
    assert remedy(unscaled, run(unscaled), verdict) == unscaled.but(scale=True)


def test_scaling_uses_the_training_rows_only_and_text_becomes_categories():
    problem = OwnDataSettings(table=upload(MIXED).dataset).problem()
    inputs = problem.training.inputs
    assert inputs.shape == (50, 4)
    assert inputs.mean(dim=0).tolist() == pytest.approx([0] * 4, abs=1e-12)
    assert inputs.std(dim=0, correction=0).tolist() == pytest.approx([1] * 4)
    assert len(problem.test_set().inputs) == len(problem.validation.inputs) == 10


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
    table = upload(MARKS + summary)
    assert (table.dataset.rows, len(table.left_out)) == (4, 1)


def test_subtotals_are_left_out_but_lookalikes_are_data():
    assert upload(MARKS.replace("Max", "North Total")).dataset.rows == 3
    assert upload(MARKS + "Max,5,20\nTotal Recall,7,24").dataset.rows == 6
    assert upload("x,y\n1,2\n2,4\n3,6\n6,12\n").dataset.rows == 4


def test_dates_and_a_shared_unit_are_numbers_and_other_suffixes_are_labels():
    table = upload("day,mass\n2030-02-27,50 kg\n2030-03-01,51.5 kg\n2030-03-02,52 kg\n")
    assert pairs(table.dataset) == [(0, 50), (2, 51.5), (3, 52)]
    assert table.table.columns["day"].unit == "days since 2030-02-27"
    assert upload("x,form\n1,7a\n5,7b\n2,7a\n").dataset.target.labels == ["7a", "7b"]
    assert list(upload("5 km,10 km\n20,42\n25,53\n22,47\n").table.columns) == ["5 km", "10 km"]


def test_labels_that_all_differ_are_warned_about():
    [warning] = upload("x,pace\n1,5:11\n4,5:20\n2,6:01\n8,6:30\n").dataset.warnings
    assert "pace is read as labels" in warning


def test_a_workbooks_percentages_are_read_as_it_shows_them():
    book, file = (
        openpyxl.load_workbook(io.BytesIO(workbook(A=[["x", "y"], [3, 0.125], [5, 0.3]]))),
        io.BytesIO(),
    )
    for cell in book.active["B"]:
        cell.number_format = "0.0%"
    book.save(file)
    assert pairs(upload(file.getvalue()).dataset) == [(3, 12.5), (5, 30)]
