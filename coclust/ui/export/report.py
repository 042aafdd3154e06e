"""The report: a preview, the choice of what it holds, and its download."""

from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from coclust.algorithms.model import OTHER
from coclust.analysis.findings.columns import groupable_columns
from coclust.analysis.findings.groupings import grouping
from coclust.analysis.names import theme_titles
from coclust.messages import counted
from coclust.run import Run
from coclust.store.report import report_html
from coclust.store.report_plan import SECTIONS, Breakdown, ReportPlan, origin_of
from coclust.ui import fits, forms, session, text
from coclust.ui.components import component
from coclust.ui.export.files import download, file_name
from coclust.ui.export.subject import at_download
from coclust.ui.findings.planning import change_plan, include
from coclust.ui.server import PLOTLY_URL

_PREVIEW = "report-preview"


def report_view(run: Run) -> None:
    plan = session.study().report_plan.suited_to(run)
    left, right = st.columns((3, 7), gap="medium")
    with left, st.container(gap="xsmall"):
        companions = report_download(run)
        _contents(run, plan)
        _privacy(run, plan)
    with right:
        mount = component("coclust_report", Path(__file__).with_suffix(".js"))
        mount(
            key=_PREVIEW,
            data={"html": report_html(run, companions, plan, PLOTLY_URL).decode()},
            on_action_change=lambda: _leave_out(
                run, plan, st.session_state[_PREVIEW].get("action")
            ),
        )


def report_download(run: Run) -> list[Run]:
    """Returns the further runs that its curves come from, as far as they are ready."""
    study, latest = session.study(), at_download(run)
    has_curves = "curves" not in study.report_plan.leave_out
    methods = (fits.ANNEALING_METHOD, fits.MERGING_METHOD) if has_curves else ()
    requested = {each: fits.request(each) for each in methods}
    companions = [fit.run for fit in requested.values() if fit.run]

    def report() -> bytes:
        now = latest()
        return report_html(now, companions, study.report_plan.suited_to(now))

    download(
        "Report",
        report,
        file_name(run.corpus, "report.html"),
        type="primary",
        disabled=any(fit.job and fit.job.active for fit in requested.values()),
    )
    for method, fit in requested.items():
        fits.fit_status(fit, method, key=method)
    return companions


def _change(name: str, value: Any, seen: ReportPlan | None = None) -> None:
    change_plan(seen, **{name: tuple(value) if isinstance(value, list) else value})


def _tied(plan: ReportPlan, name: str) -> dict[str, Any]:
    value = getattr(plan, name)
    shown = list(value) if isinstance(value, tuple) else value
    return forms.synced(f"report-{name}", shown, partial(_change, name, seen=plan))


def _contents(run: Run, plan: ReportPlan) -> None:
    st.text_input("Title", placeholder="The file’s name", **_tied(plan, "title"))
    st.text_area("Your summary", height=68, **_tied(plan, "summary"))
    st.selectbox(
        "Add a crosstab or a trend",
        groupable_columns(run),
        index=None,
        placeholder="Choose a column",
        help="Explore’s Findings tab has more choices, and a button that adds what it shows.",
        key="report-add",
        on_change=partial(_add_breakdown, run),
    )
    forms.multiselect(
        "Sections left out",
        SECTIONS,
        format_func=SECTIONS.__getitem__,
        placeholder="None",
        **_tied(plan, "leave_out"),
    )
    titles = theme_titles(run) | {OTHER: "Other"}
    forms.multiselect(
        "Themes left out",
        titles,
        format_func=titles.__getitem__,
        placeholder="None",
        **forms.synced(
            "report-themes",
            sorted(plan.hidden_themes(run) & titles.keys()),
            partial(_hide_themes, run),
        ),
    )
    if plan.leave_out_texts:
        back = f"Put back {counted(len(plan.leave_out_texts), 'quotation')}"
        st.button(back, on_click=_change, args=("leave_out_texts", ()), size="small")
    text.caption("Star documents in Explore to quote them in place of the typical ones.")


def _privacy(run: Run, plan: ReportPlan) -> None:
    st.toggle(
        "Mask contact details",
        help="In quotations: e-mail addresses, phone numbers, @handles, links, the row’s own id "
        "and your stop words. Other names stay, so read the quotations.",
        **_tied(plan, "mask"),
    )
    st.toggle(
        "Say how the file was read",
        help="Adds your stop words, the notes on reading the file, and the command that repeats "
        "the run. These can name sheets, columns and filters.",
        **_tied(plan, "details"),
    )
    columns = [run.corpus.layout.id_column, *groupable_columns(run), *plan.cite]
    forms.multiselect(
        "Beside each quotation",
        dict.fromkeys(filter(None, columns)),
        placeholder="Nothing",
        **_tied(plan, "cite"),
    )


def _add_breakdown(run: Run) -> None:
    column, st.session_state["report-add"] = st.session_state["report-add"], None
    if column:
        groups = grouping(run, column)
        include(Breakdown(column, period=groups.period, as_trend=groups.times is not None))


def _hide_themes(run: Run, themes: list[int]) -> None:
    change_plan(leave_out_themes=tuple(themes), themes_of=origin_of(run))


def _leave_out(run: Run, shown: ReportPlan, action: list | None) -> None:
    plan = session.study().report_plan
    match action:
        case ["section", name]:
            _change("leave_out", tuple(dict.fromkeys([*plan.leave_out, name])))
        case ["theme", theme]:
            _hide_themes(run, [*plan.hidden_themes(run), theme])
        case ["quotation", key]:
            _change("leave_out_texts", tuple(dict.fromkeys([*plan.leave_out_texts, key])))
        case ["breakdown", place]:
            include(shown.breakdowns[place], False)
