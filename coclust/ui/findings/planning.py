"""Changing what the report holds, from any page."""

from dataclasses import replace
from typing import Any

import streamlit as st

from coclust.store.report_plan import Breakdown, ReportPlan
from coclust.ui import session


def change_plan(seen: ReportPlan | None = None, /, **fields: Any) -> None:
    """`seen` is the plan that the page showed, if another tab's text must not be typed over."""
    study = session.study()
    study.keep_report_plan(replace(seen or study.report_plan, **fields), seen)


def include(wanted: Breakdown, included: bool = True) -> None:
    others = [each for each in session.study().report_plan.breakdowns if each != wanted]
    change_plan(breakdowns=(*others, *[wanted] * included))


def report_button(wanted: Breakdown) -> None:
    included = wanted in session.study().report_plan.breakdowns
    st.button(
        "Take out of the report" if included else "Add to the report",
        icon=":material/check:" if included else ":material/add:",
        on_click=include,
        args=(wanted, not included),
        size="small",
    )
