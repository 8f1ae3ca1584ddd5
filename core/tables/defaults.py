"""What is learned from a table until the visitor chooses otherwise: target, task and features."""

import re

import numpy as np

from core.steps import Steps
from core.tables.cells import DATE
from core.tables.column import MOST_CLASSES, Array, Column
from core.tables.dataset import MOST_INPUT_VALUES, MOST_INPUTS
from core.tables.table import Table

# These are matched against a name's words, in lower case.
_ID = re.compile(r"(.* )?(id|uuid)|id .*|idx|index|key|row ?(no|num|number|names?)?|n[or]|#")
_ROW_NUMBERS = re.compile(r"unnamed 0|row ?names?")
_CODE = re.compile(r"(zip|post|postal) ?code|zip|iso (num|code)|(tele)?phone( number)?")
_REMARKS = re.compile(r"(note|comment|remark|description)s?")
_CALENDAR = re.compile(r"(?!.* (per|a) )(.* )?(year|month|day|date|weekday|timestamp)")
_TARGET = re.compile(r"target|label|outcome|response")
_USUAL_TARGET = re.compile(
    r"survived|diagnosis|species|churn(ed)?|attrition|exited|passed|quality|tip|mpg|medv"
)
_POSSIBLE_TARGET = re.compile(
    r"class|charges|sales|salary|score|life ?exp\w*"
    r"|(sale |selling )?price|(.* )?house value"
)
_CLASSES = re.compile(r"(.* )?(target|label|class|outcome|species|type|category|digit|variety)")

# In a narrower table the order of the columns says more than their names do.
WIDE = 5


def default_target(table: Table) -> Steps[str]:
    """The last column from which something can be learned, unless another is named as a target."""
    columns, usable = list(table.columns.values()), []
    for i, column in enumerate(columns):
        if column.problem or not (_unsuited(column, table) or _is_no_target(column)):
            usable.append(column)
        yield i / len(columns)
    last = next((column for column in usable[::-1] if column is not columns[0]), columns[-1])
    if _TARGET.fullmatch(_words(last)):
        return last.name

    patterns = [_TARGET]
    if all(re.fullmatch(r"[xX]_?\d*|[yY]", name) for name in table.names):
        patterns.append(re.compile("y"))
    if len(columns) >= WIDE and not _is_named(last, _USUAL_TARGET, _POSSIBLE_TARGET):
        patterns.append(_USUAL_TARGET)
        if not (last.problem or (last.different == 2 and _is_the_only_class(last, usable))):
            patterns.append(_POSSIBLE_TARGET)
    for pattern in patterns:
        if named := [column for column in usable if _is_named(column, pattern)]:
            return named[-1].name

    # Many files without a header have a class first, and then nothing but measurements.
    if len(usable) > 10 and not last.has_name and default_classify(usable[0]):
        measurements = usable[1:]
        is_text = not usable[0].is_numeric
        if all(column.is_numeric for column in measurements) and not (
            last.different == 2 or (default_classify(last) and not is_text)
        ):
            return usable[0].name
    return last.name


def default_classify(target: Column) -> bool:
    """Numbers are classes if there are just two, or a few whole ones that look like codes."""
    if not target.is_numeric:
        return True
    classes, rows, values = target.different, target.filled_rows, _present(target)
    if target.unit or classes < 2 or (values != np.round(values)).any():
        return False
    if classes == 2:
        return rows >= 10 or (rows >= 4 and set(values.tolist()) == {0, 1})
    are_codes = np.ptp(values) < 2 * classes and rows >= 5 * classes
    if target.has_name:
        return bool(are_codes and classes <= 30 and _is_named(target, _CLASSES))
    return bool(are_codes and classes <= 10 and values.min() in (0, 1))


def unsuited_columns(table: Table, target: str) -> Steps[dict[str, str]]:
    """The columns that are not features unless the visitor says so, each with the reason."""
    others = [column for name, column in table.columns.items() if name != target]
    reasons, inputs = {}, {}
    for i, column in enumerate(others):
        reason = _unsuited(column, table)
        if not reason and len(others) > 1 and _repeats(column, table.columns[target]):
            reason = f"it repeats {target} in other words"
        if reason:
            reasons[column.name] = reason
        else:
            inputs[column.name] = 1 if column.is_numeric else column.different + 1
        yield i / len(others)
    if not inputs:
        del reasons[max(others, key=lambda column: (not column.problem, column.is_numeric)).name]
    most_inputs = min(MOST_INPUTS, MOST_INPUT_VALUES // table.rows)
    while len(inputs) > 1 and sum(inputs.values()) > most_inputs:
        widest = max(inputs, key=lambda name: inputs[name])
        reasons[widest] = f"with it there would be more than {most_inputs:,} inputs"
        del inputs[widest]
    return reasons


def _words(column: Column) -> str:
    """PassengerId and passenger_id are both "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.:-]", " ", column.name)
    return " ".join(spaced.lower().split())


def _is_named(column: Column, *patterns: re.Pattern[str]) -> bool:
    return any(pattern.fullmatch(_words(column)) for pattern in patterns)


def _present(column: Column) -> Array:
    values = column.numbers
    present: Array = values[~np.isnan(values)]
    return present


def _is_no_target(column: Column) -> bool:
    is_date = column.unit.startswith(DATE)
    return is_date or column.different < 2 or _is_named(column, _CALENDAR, _REMARKS)


def _is_the_only_class(last: Column, columns: list[Column]) -> bool:
    """A last column of yes and no is the answer, unless it is one of many like it."""
    return sum(column.different == 2 for column in columns if column is not last) < 3


def _unsuited(column: Column, table: Table) -> str:
    if column.problem:
        return f"it {column.problem}"
    filled, different = column.filled_rows, column.different
    if 2 * filled < len(column.codes):
        return "it is mostly empty"
    if _is_named(column, _ID) and different > 0.9 * filled:
        return "it is an id"
    if column.is_numeric:
        is_first = column.name == table.names[0]
        if is_first and _numbers_the_rows(column):
            return "it numbers the rows"
        if is_first and _looks_like_serial_numbers(column, table):
            return "it looks like an id"
        return "it is a code, not an amount" if _is_named(column, _CODE) else ""
    if different == 1 and filled == len(column.codes):
        return "it is the same in every row"
    if different == filled > 2:
        return "every row has another value, like an id"
    if different > MOST_CLASSES:
        return f"it has {different:,} categories, and the limit is {MOST_CLASSES}"
    if different > max(0.6 * filled, 10):
        return "most rows have a value of their own, like a name"
    return ""


def _numbers_the_rows(column: Column) -> bool:
    values = _present(column)
    if len(values) < 3 or column.unit:
        return False
    counts_up = values[0] in (0, 1) and (np.diff(values) == 1).all()
    return bool(counts_up or _is_named(column, _ROW_NUMBERS))


def _looks_like_serial_numbers(column: Column, table: Table) -> bool:
    """A first column with no name, of whole numbers that hardly ever repeat."""
    if column.has_name or column.unit:
        return False
    values = _present(column)
    if (values != np.round(values)).any() or column.different < 0.9 * len(values):
        return False
    if any(other.has_name for other in table.columns.values()):
        return True
    return len(table.columns) >= WIDE and bool(np.median(values) >= 100_000)


def _repeats(column: Column, target: Column) -> bool:
    """Whether each of its labels goes with one of the target's, as yes and no with 1 and 0."""
    classes = target.different
    if column.different != classes or not 2 <= classes <= min(MOST_CLASSES, len(column.codes) / 25):
        return False
    pairs = column.label_codes.astype(int) * (len(target.label_of) + 1) + target.label_codes
    return len(np.unique(pairs)) == classes
