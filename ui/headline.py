"""The results above the chart: numbers, the verdict with its evidence, and a remedy."""

from collections.abc import Mapping, Sequence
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
) -> None:
    """`notes` are plain text that follows the evidence, and `lead` is Markdown before it."""
    if page.conceals_run or page.awaits_reveal:
        with st.container(key="headline"):
            if page.awaits_reveal:
                st.button(
                    "Reveal the result",
                    on_click=lambda: setattr(page, "revealed", page.experiment),
                    help="Ask the class what they expect first.",
                )
        return
    current = curves[0]
    verdict = (
        judge(current.settings, current.history) if ended and current.history.finished else None
    )
    results = dict(facts or {}) | {
        label: words.result(label, value) if ended else words.NOTHING
        for label, value in page.lesson.results(current.settings, current.history).items()
    }
    results |= {**(more_results or {}), "Verdict": verdict.outcome if verdict else words.NOTHING}
    sentences = [verdict.evidence, _scheduler_remark(current)] if verdict else []
    if len(curves) > 1 or current.repeats:
        sentences = [*sentences[:1] * (not current.repeats), *compare.remarks(curves, ended)]

    with st.container(key="headline", gap="xsmall"):
        with st.container(horizontal=True, gap="medium", vertical_alignment="bottom"):
            for label, value in results.items():
                st.metric(label, str(value), width="content")
            offers = not (page.task or page.experiment.projector)
            if verdict and offers:
                _remedy_button(page, current, verdict)
            if (
                offers
                and len(curves) > 1
                and current.settings.uses_chance
                and not page.experiment.luck
            ):
                compare.luck_button(page, key="luck beside the results")
        if not page.task:  # a task has its own explanation
            with st.container(key="sentence"):
                st.markdown(lead + words.literal(" ".join(filter(None, [*sentences, *notes]))))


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
    scheduler, length = (
        SCHEDULERS[settings.scheduler].label,
        count(history.epochs_done, settings.unit),
    )
    return f"The scheduler ({scheduler}) never got to change the rate in {length}."
