"""Changing what the report holds, from any page."""

from dataclasses import replace
from typing import Any

import streamlit as st

from coclust.store.report_plan import Breakdown
from coclust.ui import session


def change_plan(**fields: Any) -> None:
    study = session.study()
    study.keep_report_plan(replace(study.report_plan, **fields))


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
