import io
from datetime import date, datetime

import openpyxl
import pytest

from tests.core.tables.reading import edited, loaded, pairs, refusal, said, selected
from tests.tables import POINTS, workbook

LINE = workbook(Data=[["x", "y"], *POINTS])


def changed(content, change):
    book, file = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    change(book)
    book.save(file)
    return file.getvalue()


def with_merged(content, *ranges):
    cells = "".join(f'<mergeCell ref="{reference}"/>' for reference in ranges)
    merged = f"</sheetData><mergeCells>{cells}</mergeCells>"
    return edited(content, lambda xml: xml.replace("</sheetData>", merged))


@pytest.mark.parametrize(
    ("code", "factor"), [("0.0%", 100), ("0%", 100), ('0"%"', 1), ("0\\%", 1), ("0.0_%", 1)]
)
def test_percentages_are_read_as_they_are_shown(code, factor):
    def apply(book):
        for cell in book.active["B"]:
            cell.number_format = code

    content = changed(workbook(A=[["x", "y"], [3, 0.125], [5, 0.25]]), apply)
    assert pairs(selected(content)) == [(3, 0.125 * factor), (5, 0.25 * factor)]


@pytest.mark.parametrize("epoch", [datetime(1899, 12, 30), datetime(1904, 1, 1)])
def test_dates_and_truth_values(epoch):
    rows = [["day", "ok"], [date(2030, 2, 27), True], [datetime(2030, 3, 1, 12), False]]
    result = loaded(changed(workbook(A=rows), lambda book: setattr(book, "epoch", epoch)))
    assert result.table.preview == [
        ["Line", "day (days since 2030-02-27)", "ok (text)"],
        ["2", "0", "True"],
        ["3", "2.5", "False"],
    ]


def test_shared_texts_as_excel_writes_them():
    link = '<Relationship Id="s" Type="a/sharedStrings" Target="theme/theme1.xml"/></Relationships>'
    texts = "<sst><si><r><t>do</t></r><r><t>se</t></r><rPh><t>no</t></rPh></si></sst>"
    content = edited(LINE, lambda _: texts, "xl/theme/theme1.xml")
    content = edited(
        content, lambda xml: xml.replace("</Relationships>", link), "xl/_rels/workbook.xml.rels"
    )
    content = edited(
        content, lambda xml: xml.replace('inlineStr"><is><t>x</t></is>', 's"><v>0</v>')
    )
    assert loaded(content).table.names == ["dose", "y"]


def test_a_sheet_can_be_chosen_and_hidden_ones_are_passed_over():
    content = workbook(
        Hidden=[["h", "i"], *POINTS], A=[["a", "b"], *POINTS], B=[["c", "d"], *POINTS]
    )
    content = changed(content, lambda book: setattr(book["Hidden"], "sheet_state", "hidden"))
    assert loaded(content).table.sheet_names == ["A", "B"]
    assert loaded(content).table.names == ["a", "b"]
    assert loaded(content, sheet="B").table.names == ["c", "d"]


def test_a_merged_title_stays_a_title_and_huge_ranges_add_no_rows():
    rows = [["Title"], ["x", "kind"], [4, "a"], [2], [7, "b"], [3], [9]]
    content = with_merged(workbook(A=rows), "A1:B1", "B3:B4", *["B5:XFD1048576"] * 5000)
    assert selected(content).dataset.target.values.tolist() == [0, 0, 1, 1, 1]


def test_formulas_are_read_by_their_saved_values():
    content = edited(LINE, lambda xml: xml.replace("<v>", "<f>1+1</f><v>"))
    assert pairs(selected(content)) == POINTS


def test_formulas_saved_as_zero_for_the_spreadsheet_to_work_out_are_unsaved():
    content = workbook(A=[["x", "y"], *[[x, "=2*A2"] for x, _ in POINTS]])
    content = edited(
        content, lambda xml: xml.replace("<v />", "<v>0</v>").replace("<v/>", "<v>0</v>")
    )
    assert "y holds formulas with no saved values" in selected(content).error


def test_a_feature_of_unsaved_formulas_is_left_out_with_the_cause():
    selection = selected(workbook(A=[["x", "twice", "y"], *[[x, "=2*A2", y] for x, y in POINTS]]))
    assert pairs(selection) == POINTS
    assert "twice is not used: it holds formulas with no saved values" in said(selection)


@pytest.mark.parametrize(
    "damage",
    [
        lambda xml: xml[:-40],
        lambda xml: '<!DOCTYPE a [<!ENTITY b "c">]>' + xml,
        lambda xml: xml.replace("<sheetData>", "<a>" * 100_000),
        lambda xml: xml.replace("<sheetData>", f'<sheetData a="{"b" * 3_000_000}">'),
    ],
)
def test_damaged_xml_is_refused(damage):
    assert "damaged" in refusal(edited(LINE, damage))
