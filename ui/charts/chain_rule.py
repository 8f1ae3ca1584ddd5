"""A computational graph, read backwards: the chain rule from the loss down to some weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from ui.charts.arithmetic import bracketed, checked


@dataclass(frozen=True)
class Node:
    """A value of the forward pass, and how the backward pass finds the loss's gradient for it."""

    name: str
    value: str
    rule: str  # what the gradient of the node above is multiplied by, in words
    sums: Sequence[str]  # that rule with its numbers, each as "… = gradient"


def sum_of_products(
    pairs: Sequence[tuple[float, float]], start: float | None = None, decimals: int = 3
) -> str:
    """Such as "0.5 × 2 + 3 × (−1) = −2", with enough digits to check on a calculator."""

    def total(first: float, *factors: float) -> float:
        return first + sum(a * b for a, b in zip(factors[::2], factors[1::2], strict=True))

    operands = [start or 0, *(float(factor) for pair in pairs for factor in pair)]
    (first, *texts), result = checked(total, operands, total(*operands), decimals)
    terms = [] if start is None else [first]
    for a, b in zip(texts[::2], texts[1::2], strict=True):
        terms.append(f"{bracketed(a) if terms else a} × {bracketed(b)}")
    return f"{' + '.join(terms)} = {result}"


def chain_rule(
    title: str, loss: str, nodes: Sequence[Node], weights: Sequence[Node], remark: str = ""
) -> str:
    """Each of `nodes` follows from the one before, and all `weights` from the last of them."""
    items = [_item(Node("loss", loss, "Its gradients are in red.", []), "")]
    items += [_item(node, "") for node in nodes]
    items += [_item(node, "lab-leaf") for node in weights]
    return (
        f'<div class="lab-chain"><p><b>{escape(title)}</b></p><ol>{"".join(items)}</ol>'
        f"<p>{escape(remark)}</p></div>"
    )


def _item(node: Node, style: str) -> str:
    rule = f"<small>{escape(node.rule)}</small>" if node.rule else ""
    sums = []
    for text in node.sums:
        working, _, gradient = text.rpartition(" = ")
        # A line may break between terms, and never within one.
        terms = "</span> <span>+ ".join(escape(working).split(" + "))
        result = f"= <b>{escape(gradient)}</b>"
        sums.append(f'<p class="lab-sum"><span>{terms}</span> <span>{result}</span></p>')
    box = f'<span class="lab-node">{escape(node.name)} <b>{escape(node.value)}</b></span>'
    return f'<li class="{style}">{box}<div>{rule}{"".join(sums)}</div></li>'
