"""The results above the chart: numbers, the verdict with its evidence, and a remedy."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from core.lesson import S
from core.remedies import remedy
from core.schedulers import SCHEDULERS
from core.verdicts import Verdict, judge
from core.wording import count, rate
from ui import compare, words
from ui.figures.parts import Curve
from ui.state import Page


def show(
    page: Page[S],
    curves: Sequence[Curve[S]],
    ended: bool = True,
    notes: Sequence[str] = (),
    facts: Mapping[str, str] | None = None,
    more_results: Mapping[str, str] | None = None,
    lead: str = "",
    status: str = "",
) -> None:
    """`lead` is Markdown before the evidence, and `notes` are plain text after it. `status` gives
    no result away, so it shows even while the results do not."""
    current = curves[0]
    judged = ended and current.history.finished
    verdict = judge(current.settings, current.history) if judged else None
    results = {
        label: words.result(label, value) if ended else words.NOTHING
        for label, value in page.lesson.results(current.settings, current.history).items()
    }
    results = {**(facts or {}), **results, **(more_results or {})}
    results["Verdict"] = str(verdict.outcome) if verdict else words.NOTHING

    with st.container(key="headline", gap="xsmall"):
        with st.container(horizontal=True, gap="medium", vertical_alignment="bottom"):
            if page.awaits_reveal:
                reveal = partial(setattr, page, "revealed", page.experiment)
                st.button("Reveal the result", on_click=reveal, help="Ask for predictions first.")
            elif not page.conceals_run:
                for label, value in results.items():
                    st.metric(label, value, width="content")
            if not (page.task or page.experiment.projector):
                _next_moves(page, curves, verdict)
        if not (page.task or page.awaits_reveal):  # a task has its own explanation
            sentences = [status, *_evidence(curves, verdict, ended), *notes]
            st.container(key="sentence").markdown(lead + words.literal(" ".join(sentences)))
        elif status:
            st.markdown(words.literal(status))


def _evidence(curves: Sequence[Curve[Any]], verdict: Verdict | None, ended: bool) -> list[str]:
    if curves[0].repeats:
        return compare.remarks(curves, ended)
    sentences = [verdict.evidence, _scheduler_remark(curves[0])] if verdict else []
    return sentences + (compare.remarks(curves, ended) if len(curves) > 1 else [])


def _next_moves(page: Page[S], curves: Sequence[Curve[S]], verdict: Verdict | None) -> None:
    if verdict:
        _remedy_button(page, curves[0], verdict)
    if len(curves) > 1 and curves[0].settings.uses_chance and not page.experiment.luck:
        compare.luck_button(page, key="luck beside the results")


def _remedy_button(page: Page[S], curve: Curve[S], verdict: Verdict) -> None:
    better = remedy(curve.settings, curve.history, verdict)
    if better is None:
        return
    changes = words.differences(curve.settings, better)
    if changes and not set(changes) & set(page.experiment.hide):
        st.button(
            f"Try {words.literal(words.describe(better, changes))}",
            key="remedy",
            on_click=lambda: compare.move_on(page, curve.settings, better),
            help="Applies this remedy, and keeps the old curve to compare with.",
        )


def _scheduler_remark(curve: Curve[Any]) -> str:
    settings, history = curve.settings, curve.history
    rates = history.updates["lr"]
    if settings.total_epochs > settings.length and len(rates) and rates[-1] < settings.lr / 1000:
        return f"The schedule had run its course, so it continued at a rate of {rate(rates[-1])}."
    if settings.scheduler == "constant" or (rates != settings.lr).any():
        return ""
    scheduler = SCHEDULERS[settings.scheduler].label
    length = count(history.epochs_done, settings.unit)
    return f"The scheduler ({scheduler}) never got to change the rate in {length}."
