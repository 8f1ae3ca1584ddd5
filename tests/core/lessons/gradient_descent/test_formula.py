import math
from xml.etree import ElementTree

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.fuzz_formulas import exercise, readable_formula
from core.lessons.gradient_descent.formula import parse
from tests.core.feedback.asking import formula, verdict_of

X, Y = 0.7, -1.3


def value(text):
    point = {name: torch.tensor(at, dtype=torch.float64) for name, at in (("x", X), ("y", Y))}
    return float(parse(text).compute(point))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2x^2 cos(x) - 5x", 2 * X**2 * math.cos(X) - 5 * X),
        ("2x²cos(x) − 5x", 2 * X**2 * math.cos(X) - 5 * X),
        ("y = x**2", X**2),
        ("f(x, y) = xy + 2πx", X * Y + 2 * math.pi * X),
        ("Sin(3X)", math.sin(3 * X)),
        ("-x^2", -(X**2)),
        ("2^-x^2", 2 ** -(X**2)),
        ("x^2^3", X**8),
        ("1 - x - 3", -2 - X),
        ("1/2x", X / 2),
        ("x⁻² × 3 ÷ 4", 0.75 / X**2),
        ("(x+1)(x-1)", X * X - 1),
        ("xexp(x) + e^x", (X + 1) * math.exp(X)),
        ("ln(x) + sqrt(x) + √x + abs(y) + 2|y|", math.log(X) + 2 * X**0.5 + 3.9),
        ("y^(1/3) + y^(2/3) + x^(1/3)", math.cbrt(Y) + math.cbrt(Y) ** 2 + math.cbrt(X)),
        ("y^(-5/3) + y^0.2 + (-8)^(1/3)", math.cbrt(Y) ** -5 - 1.3**0.2 - 2),
        ("1e-3x + .5", X / 1000 + 0.5),
        ("(" * 30 + "x" + ")" * 30, X),
        ("x" + "+x" * 149, 150 * X),
    ],
)
def test_reads_as_on_paper(text, expected):
    assert value(text) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2x + sinn(x)", "“sinn” at position 6 is not known. Perhaps you meant sin"),
        ("log(x)", "meant ln"),
        ("sin(3x", "bracket at position 4 is never closed"),
        ("x + 1)", "“)” at position 6 closes a bracket"),
        ("y = x + * 2", "“*” at position 9"),
        ("x^", "missing after position 2"),
        ("x2", "“2” at position 2 needs an operator"),
        ("sin x", "bracket is missing at position 5"),
        ("1,5x", "Write decimals with a point"),
        ("", "empty"),
        ("3", "no x"),
        ("y = x + y", "both sides"),
        ("x + 1/0", "at position 5, 1 cannot be divided by 0"),
        ("9^9^9^9", "too large"),
        ("x+ln(1e-308)", "number at position 6 is too small"),
        ("x/(1e-200*1e-110)", "too small"),
        ("x" * 301, "limit is 300"),
        ("(" * 31 + "x" + ")" * 31, "30 levels"),
        ("-" * 299 + "x", "30 levels"),
        ("x^" * 100 + "x", "30 levels"),
        ("__import__('os')", "“import” at position 3"),
    ],
)
def test_a_typo_gets_its_position_and_cause(text, message):
    with pytest.raises(ValueError) as error:
        parse(text)
    assert message in str(error.value)


def outline(element):
    """Markup in short, as in msup[x,2]."""
    parts = [outline(child) for child in element]
    if element.tag == "mrow":
        return "".join(parts)
    return f"{element.tag}[{','.join(parts)}]" if parts else element.text or " "


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("-x^2", "−msup[x,2]"),
        ("(-x)^2", "msup[(−x),2]"),
        ("1/2x", "mfrac[1,2] x"),
        ("x*2", "x⋅2"),
        ("x*2^x", "x⋅msup[2,x]"),
        ("1-(x-pi)", "1−(x−π)"),
        ("(x+1)^(1/3)", "msup[(x+1),mfrac[1,3]]"),
        ("1e-3sin(x)+√x+|x|", "(1⋅msup[10,−3]) sin(x)+msqrt[x]+|x|"),
    ],
)
def test_typesetting_shows_how_it_was_read(text, shown):
    assert outline(ElementTree.fromstring(parse(text).mathml())) == shown


@pytest.mark.parametrize(
    "text", ["y^(1/3)", "2(x+y)^(2/3)", "-y^(-1/3)", "(" * 25 + "y" + ")^(1/3)" * 25]
)
def test_odd_roots_are_real_in_the_exported_python_too(text):
    x, y = torch.tensor([X, Y], dtype=torch.float64)
    assert float(eval(parse(text).python(), {"x": x, "y": y, "torch": torch})) == value(text)


PYTHON_FORMULAS = st.recursive(
    st.sampled_from(["x", "y", "2", "0.5"]),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from("+-*/"), inner).map("".join),
        *(inner.map(form.format) for form in ("({})", "-{}", "sin({})", "({})**2")),
    ),
    max_leaves=8,
).map("x+{}".format)


@given(PYTHON_FORMULAS)
def test_agrees_with_python_and_writes_python_back(text):
    try:
        expected = eval(text, {"x": X, "y": Y, "sin": math.sin})
    except ZeroDivisionError:
        return
    x, y = torch.tensor([X, Y], dtype=torch.float64)
    assert value(text) == pytest.approx(expected)
    assert float(eval(parse(text).python(), {"x": x, "y": y, "torch": torch})) == value(text)


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*"xye019.+-*/^()|²⁻√π =,⟨", "sin", "ln", "sqrt"]), max_size=9).map(
        "".join
    )
    | st.text(max_size=8)
)
def test_any_text_is_read_or_explained(text):
    try:
        assert ElementTree.fromstring(parse(text).mathml()).tag in ("mrow", "mi")
    except ValueError as error:
        assert str(error).startswith(
            ("it ", "“", "the ", "a bracket", "at position", "something", "y is")
        )


@pytest.mark.parametrize(
    ("text", "start", "cause"),
    [
        ("ln(x)", 1, "outside the function's domain: ln needs a number above 0"),
        ("sqrt(x)", -1, "could not start: x = −1 is outside the function's domain"),
        ("x^0.5", 1, "cannot be raised to the power 0.5"),
        ("sqrt(x)", 0, "no finite slope at x = 0"),
        ("-exp(x)", 3, "too large"),
    ],
)
def test_leaving_the_domain_is_told_apart_from_overflow(text, start, cause):
    verdict = verdict_of(formula(text, start=start))
    assert cause in verdict.evidence
    assert verdict.outcome == ("Diverged" if cause == "too large" else "Left the domain")


def test_a_worker_can_use_whatever_the_server_has_read():
    formulas = [readable_formula(seed) for seed in range(40)]
    parse.cache_clear()
    torch.set_flush_denormal(True)
    try:
        for seed, text in enumerate(formulas):
            exercise(text, seed, with_map=seed < 5)
    finally:
        torch.set_flush_denormal(False)
