"""The shapes of well-known tables, filled with random cells, and what to do about gaps."""

import random

import pytest

from core.steps import finish
from core.tables.defaults import unsuited_columns
from core.tables.sheet import Reading, Row, Sheet
from core.tables.table import table_in
from tests.core.tables.reading import chosen, said, selected

ROWS = 300


def cell(kind, row, rng):
    """`real`, `row`, `name`, `3..9` or `a/b`; `~NA~20` makes a fifth of the cells NA."""
    kind, *gap = kind.split("~")
    if gap and rng.random() < float(gap[1]) / 100:
        return gap[0]
    if ".." in kind:
        return str(rng.randint(*map(int, kind.split(".."))))
    made = {
        "real": f"{rng.uniform(1, 90):.2f}",
        "row": str(row + 1),
        "name": f'"Smith, Mr. {row} of {rng.randint(1, 99)}"',
        "ticket": rng.choice(["", "", "", "PC "]) + str(rng.randint(1000, 400_000)),
        "country": f"Land of {row // 2}x",
        "month": f"{1949 + row // 12}-{row % 12 + 1:02}",
    }
    return made.get(kind) or rng.choice(kind.split("/"))


def table(shape, separator=",", has_header=True):
    rng, columns = random.Random(0), [column.split(":") for column in shape.split()]
    lines = [[name for name, _ in columns]] if has_header else []
    lines += [[cell(kind, row, rng) for _, kind in columns] for row in range(ROWS)]
    return "".join(separator.join(line) + "\n" for line in lines)


def reals(amount):
    return " ".join(f"m{i}:real" for i in range(amount))


NAMED = {
    "titanic": (
        "PassengerId:row Survived:0..1 Pclass:1..3 Name:name Sex:male/female Age:real~~20 "
        "SibSp:0..5 Ticket:ticket Fare:real Cabin:ticket~~77 Embarked:S/C/Q~~1",
        "Survived",
        True,
        "PassengerId Name Ticket Cabin",
    ),
    "penguins": (
        "rowid:row species:Adelie/Gentoo/Chinstrap island:Dream/Biscoe bill:real~NA~1 "
        "body_mass_g:2700..6300 sex:male/female~NA~3 year:2007..2009",
        "species",
        True,
        "rowid",
    ),
    "auto-mpg": (
        "mpg:real cylinders:3..8 horsepower:46..230~?~2 model_year:70..82 origin:1..3 name:name",
        "mpg",
        False,
        "name",
    ),
    "wine quality": (f"{reals(11)} quality:3..8 color:red/white Id:row", "quality", False, "Id"),
    "diamonds": (
        ":row carat:real cut:Ideal/Good depth:real price:326..18000 x:real y:real z:real",
        "price",
        False,
        "Column 1",
    ),
    "tips": (
        "total_bill:real tip:real sex:Female/Male smoker:No/Yes day:Sun/Sat size:1..6",
        "tip",
        False,
        "",
    ),
    "mtcars": ("model:name mpg:real cyl:4/6/8 wt:real am:0..1 carb:1..4", "mpg", False, "model"),
    "airquality": (
        "rownames:row Ozone:1..168~NA~24 Solar.R:7..334~NA~5 Wind:real Temp:56..97 Month:5..9 "
        "Day:1..31",
        "Temp",
        False,
        "rownames",
    ),
    "pima": ("Glucose:0..199 BMI:real Age:21..81 Outcome:0..1", "Outcome", True, ""),
    "california": (
        f"{reals(5)} median_house_value:15000..500000 ocean_proximity:INLAND/<1H/ISLAND",
        "median_house_value",
        False,
        "",
    ),
    "king county": (
        f"id:row price:80000..900000 zipcode:98001..98199 {reals(5)}",
        "price",
        False,
        "id zipcode",
    ),
    "gapminder": (
        "country:country continent:Asia/Europe year:1952..2007 lifeExp:real pop:real gdp:real",
        "lifeExp",
        False,
        "country",
    ),
    "breast cancer": (f"id:row diagnosis:M/B {reals(30)}", "diagnosis", True, "id"),
    "air passengers": ("Month:month #Passengers:104..622", "#Passengers", False, ""),
    "digits": (f"label:0..9 {reals(20)}", "label", True, ""),
    "purchases": (f"salary:real {reals(4)} bought:0..1", "bought", True, ""),
    "a rate": ("age:real weight:real steps_per_day:real", "steps_per_day", False, ""),
    "y first": ("y:real x1:real x2:real", "y", False, ""),
    "dated": ("dose:real effect:real when:month notes:ok/late", "effect", False, ""),
}


@pytest.mark.parametrize("name", NAMED)
def test_a_table_with_names(name):
    shape, target, classify, unused = NAMED[name]
    selection = selected(table(shape))
    assert (selection.target, selection.classify) == (target, classify)
    left = [remark.split(" is not used")[0] for remark in selection.remarks if "not used" in remark]
    assert " ".join(left) == unused
    assert selection.dataset.rows >= 0.95 * ROWS


@pytest.mark.parametrize(
    ("shape", "separator", "target", "classify", "features"),
    [
        ("a:17..90 b:Private/State-gov~?~6 c:White/Black d:0..99 e:<=50K/>50K", ", ", 5, True, 4),
        (f"class:1..3 {reals(12)} proline:278..1680", ",", 1, True, 13),
        (f"id:800000..99000000 d:M/B {reals(30)}", ",", 2, True, 30),
        ("id:1000000..1400000 a:1..10 b:1..10~?~2 c:1..10 class:2/4", ",", 5, True, 3),
        (f"sex:M/F/I {reals(7)} rings:1..29", ",", 9, False, 8),
        (f"id:row {reals(9)} glass:1/2/3/5/6/7", ",", 11, True, 9),
        (f"{reals(3)} river:0..1 value:real", "   ", 5, False, 4),
        ("a:low/high doors:2/3/4/5more persons:2/4/more d:acc/unacc", ",", 4, True, 3),
    ],
)
def test_a_table_without_names(shape, separator, target, classify, features):
    selection = selected(table(shape, separator, has_header=False))
    assert (selection.target, selection.classify) == (f"Column {target}", classify)
    assert len(selection.features) == features
    assert selection.dataset.rows >= 0.95 * ROWS


def test_columns_lined_up_with_spaces_and_a_tab():
    text = table("a:real b:3..8 c:real~?~2 d:real e:name", "   ", has_header=False)
    selection = selected(text.replace('   "', '\t"'))
    assert (selection.target, len(selection.features)) == ("Column 4", 3)


def test_a_feature_that_repeats_the_target_is_left_out():
    rows = "".join(f"{i % 7},{['no', 'yes'][i % 2]},{i % 2}\n" for i in range(60))
    assert selected("age,alive,survived\n" + rows).features == ("age",)


def test_features_are_dropped_until_the_inputs_fit():
    rows = [[f"k{(row + i) % 90}" for i in range(20)] + [str(row % 7)] for row in range(ROWS)]
    sheet = Sheet([Row(i + 1, cells) for i, cells in enumerate(rows)], "cells")
    wide = finish(table_in(sheet, Reading(has_header=False)))
    assert len(finish(unsuited_columns(wide, "Column 21"))) == 10


GAPS = "a,b,y\n" + "".join(f"{i * i},{'' if i < 4 else i},{i}.5\n" for i in range(11)) + ",,3\n"


def test_gaps_that_would_cost_many_rows_are_filled_with_the_median():
    selection = selected(GAPS)
    assert selection.dataset.features[1].values.tolist() == [7] * 4 + list(range(4, 11))
    assert selection.remarks == [
        "b has no number in 4 rows, so its median, 7, stands in.",
        "Left out 1 row: line 13, as a is empty.",
    ]


def test_the_only_feature_is_never_made_up():
    assert chosen(GAPS, "y", ("b",)).dataset.best_line == pytest.approx((1, 0.5))


def test_a_gap_among_labels_is_a_label_in_a_feature_and_costs_the_row_in_the_target():
    text = "pet,y\ncat,1\n,5\ndog,2\nNA,7\ncat,3\n"
    assert selected(text).dataset.features[0].labels == ["cat", "(missing)", "dog"]
    assert "pet is missing in 2 rows" in said(selected(text))
    assert chosen(text, "pet").dataset.target.labels == ["cat", "dog"]
    assert selected("x,region\n1,NA\n5,EU\n").dataset.target.labels == ["NA", "EU"]


def test_remarks_are_few_however_many_columns_there_are():
    shape = " ".join(f"n{i}:name g{i}:real~~30 b{i}:0/1/2/3+" for i in range(30))
    assert len(selected(table(shape + " y:real~~20")).remarks) == 28
