"""A choice of target, features and task, and the dataset that comes of it."""

from dataclasses import dataclass, field, replace

import numpy as np

from core.steps import InputError, Steps, part
from core.tables import remarks
from core.tables.dataset import MOST_INPUT_VALUES, MOST_INPUTS, Dataset, make_dataset
from core.tables.defaults import default_classify, unsuited_columns
from core.tables.table import Table
from core.tables.variables import check_usable, columns_at_fault, label_variable, numeric_variable


@dataclass(frozen=True, eq=False)
class Selection:
    target: str
    features: tuple[str, ...]
    classify: bool
    dataset: Dataset | None = None
    error: str = ""  # why there is no dataset
    remarks: list[str] = field(default_factory=list)
    rows_left_out: int = 0
    left_out_listing: bytes = field(default=b"", repr=False)


def choose(
    table: Table,
    target: str,
    features: tuple[str, ...] | None = None,
    classify: bool | None = None,
) -> Steps[Selection]:
    """None stands for the default that goes with this target."""
    for name in (target, *(features or ())):
        if name not in table.columns:
            raise InputError(f"The table has no column {name}.")
    unsuited = yield from part(unsuited_columns(table, target), 0, 0.3)
    if features is None:
        features = tuple(name for name in table.names if name not in unsuited)
    features = tuple(name for name in dict.fromkeys(features) if name != target)
    if classify is None:
        classify = default_classify(table.columns[target])
    unused = {name: why for name, why in unsuited.items() if name not in features}
    selection = Selection(target, features, classify, remarks=remarks.unused_columns(unused))
    try:
        return (yield from part(_with_dataset(table, selection), 0.3, 1))
    except InputError as error:
        return replace(selection, error=str(error))


def _with_dataset(table: Table, selection: Selection) -> Steps[Selection]:
    target = table.columns[selection.target]
    features = [table.columns[name] for name in selection.features]
    check_usable(target, selection.classify)
    if not features:
        raise InputError("Choose at least one feature.")
    for feature in features:
        check_usable(feature, as_labels=not feature.is_numeric)
        yield 0

    columns = [*features, target]
    at_fault = yield from part(columns_at_fault(features, target), 0, 0.1)
    left_out = yield from part(remarks.left_out_lines(table, columns, at_fault), 0.1, 0.3)
    rows = np.flatnonzero(at_fault < 0)
    if len(rows) < 2:
        example = f" On line {left_out[0][0]:,}, {left_out[0][1]}." if left_out else ""
        raise InputError(
            f"Training needs at least 2 complete rows, and there are {len(rows)}.{example}"
        )

    inputs, gaps = [], []
    for i, feature in enumerate(features):
        if feature.is_numeric:
            inputs.append(numeric_variable(feature, rows))
        else:
            inputs.append(label_variable(feature, rows, np.uint8))
        gaps.append(remarks.gaps_in(feature, inputs[-1], rows))
        yield 0.3 + 0.5 * i / len(features)
    if selection.classify:
        output = label_variable(target, rows, np.int64)  # as PyTorch's losses want it
    else:
        output = numeric_variable(target, rows)
    if output.labels and len(output.labels) < 2:
        raise InputError(f"{target.name} has only one class, so there is nothing to tell apart.")
    _check_size(sum(variable.input_count for variable in inputs), len(rows))

    sentences = [*selection.remarks, *remarks.special_cells(columns), *remarks.gaps(gaps)]
    if left_out:
        sentences.append(remarks.left_out_sentence(left_out))
    if output.labels:
        sentences.append(remarks.classes(output.labels))
    dataset = yield from part(make_dataset(inputs, output), 0.8, 1)
    yield 1
    return replace(
        selection,
        dataset=dataset,
        remarks=sentences,
        rows_left_out=len(left_out),
        left_out_listing="".join(f"line {line}: {why}\n" for line, why in left_out).encode(),
    )


def _check_size(input_count: int, rows: int) -> None:
    if input_count > min(MOST_INPUTS, MOST_INPUT_VALUES // rows):
        raise InputError(
            f"With one input for each category, these features make {input_count:,} "
            f"inputs. The limit is {MOST_INPUTS:,}, and {MOST_INPUT_VALUES:,} values in all. "
            "Use fewer features."
        )
