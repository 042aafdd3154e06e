"""The report: a preview, the choice of what it holds, and its download."""

from dataclasses import replace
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
from coclust.store.left_out import leaving_out, themes_left_out, withheld_documents
from coclust.store.report import report_html, usual_unit
from coclust.store.report_plan import APPENDIX, SECTIONS, Breakdown, ReportPlan
from coclust.ui import fits, forms, session, text
from coclust.ui.components import component, receiver
from coclust.ui.export.current_download import current_download
from coclust.ui.export.files import file_name
from coclust.ui.export.rows import chosen_rows
from coclust.ui.findings.planning import change_plan, include
from coclust.ui.server import PLOTLY_URL

_PREVIEW = "report-preview"


def report_view(run: Run) -> None:
    plan = session.study().report_plan_for(run)
    left, right = st.columns((3, 7), gap="medium")
    with left, st.container(gap="xsmall"):
        ready = report_download(run, plan)
        _contents(run, plan)
        _left_out(run, plan)
        with st.expander("More choices"):
            _more(run, plan)
    if not ready:
        return
    with right, st.container(gap="xsmall"):
        text.caption(
            "Read the quotations before you send it. Click a word to mask it everywhere, "
            "or a crossed-out one to print it."
        )
        mount = component("coclust_report", Path(__file__).with_suffix(".js"))
        mount(
            key=_PREVIEW,
            data={"html": report_html(run, *ready, PLOTLY_URL).decode()},
            on_action_change=receiver(_PREVIEW, "action", partial(_act, run, plan)),
        )


def report_download(run: Run, plan: ReportPlan) -> tuple[list[Run], ReportPlan] | None:
    """Returns the runs for its curves, as far as they are ready, and the plan with its filter."""
    place = st.container(horizontal=True)
    if (where := chosen_rows(run, "report", True, plan.where)) is None:
        return None
    methods = (fits.ANNEALING_METHOD, fits.MERGING_METHOD) if plan.has("curves") else ()
    requested = {each: fits.request(each) for each in methods}
    ready = [fit.run for fit in requested.values() if fit.run], replace(plan, where=where)
    named = replace(run.corpus, title=plan.title) if plan.title else run.corpus
    with place:
        current_download(
            "Report",
            lambda: report_html(run, *ready).decode(),
            file_name(named, "report.html"),
            type="primary",
            disabled=any(fit.job and fit.job.active for fit in requested.values()),
        )
    for method, fit in requested.items():
        fits.fit_status(fit, method, key=method)
    return ready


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
        "Add a chart by group, or a trend",
        groupable_columns(run),
        index=None,
        placeholder="Choose a column",
        help="Explore’s Findings tab has more choices, and a button that adds what it shows.",
        key="report-add",
        on_change=partial(_add_breakdown, run),
    )
    if plan.wave_column:
        st.text_input(
            "Names of the waves",
            placeholder="In order, between commas",
            **forms.synced("report-waves", ", ".join(plan.waves), _name_waves),
        )
    st.toggle(
        "Mask names and contact details",
        help="In quotations: people’s names, e-mail addresses, phone numbers, @handles, links, "
        "the row’s own id and your stop words. It can miss a name, so read them.",
        **_tied(plan, "mask"),
    )
    st.toggle(
        "Appendix",
        help="The themes’ codes and words, the word clusters and their map, heatmaps and curves.",
        **_tied(plan, "appendix"),
    )


def _left_out(run: Run, plan: ReportPlan) -> None:
    titles, gone = theme_titles(run) | {OTHER: "Other"}, _heads_left_out(run, plan)
    forms.multiselect(
        "Themes left out",
        titles,
        format_func=titles.__getitem__,
        placeholder="None",
        **forms.synced("report-themes", gone, partial(_leave_out_themes, run)),
    )
    labels = run.clustering.doc_labels[withheld_documents(run, plan)].tolist()
    left_out = themes_left_out(run, plan)
    if strays := sum(each not in left_out for each in labels):
        text.caption(f"Not quoted, as they were in a theme left out: {strays:,} in other themes.")
        st.button("Let those be quoted", on_click=_release, args=(run,), size="small")
    if plan.leave_out_texts:
        back = f"Put back {counted(len(plan.leave_out_texts), 'quotation')}"
        st.button(back, on_click=_change, args=("leave_out_texts", ()), size="small")


def _more(run: Run, plan: ReportPlan) -> None:
    offered = [each for each in SECTIONS if plan.appendix or each not in APPENDIX]
    forms.multiselect(
        "Sections left out",
        dict.fromkeys([*offered, *plan.leave_out]),
        format_func=SECTIONS.__getitem__,
        placeholder="None",
        **_tied(plan, "leave_out"),
    )
    columns = [run.corpus.layout.id_column, *groupable_columns(run), *plan.cite]
    forms.multiselect(
        "Beside each quotation",
        dict.fromkeys(filter(None, columns)),
        placeholder="Nothing",
        **_tied(plan, "cite"),
    )
    st.text_input("What to call a row", placeholder=usual_unit(run), **_tied(plan, "unit"))
    st.toggle(
        "Say how the file was read",
        help="Adds your stop words, the notes on reading the file, and the command that repeats "
        "the run. These can name files, sheets, columns and filters.",
        **_tied(plan, "details"),
    )
    text.caption("Star documents in Explore to quote them in place of the typical ones.")


def _add_breakdown(run: Run) -> None:
    column, st.session_state["report-add"] = st.session_state.get("report-add"), None
    if column:
        groups = grouping(run, column)
        include(Breakdown(column, period=groups.period, as_trend=groups.times is not None))


def _name_waves(names: str) -> None:
    _change("waves", [each.strip() for each in names.split(",")] if names.strip() else [])


def _heads_left_out(run: Run, plan: ReportPlan) -> list[int]:
    """A sub-theme that goes with its parent is not listed."""
    gone = themes_left_out(run, plan) & {*theme_titles(run), OTHER}
    return sorted(each for each in gone if run.themes.parents.get(each) not in gone)


def _leave_out_themes(run: Run, themes: list[int]) -> None:
    change_plan(**leaving_out(run, session.study().report_plan_for(run), themes))


def _release(run: Run) -> None:
    """Withhold only what the themes that are left out hold now."""
    plan = session.study().report_plan_for(run)
    change_plan(**leaving_out(run, replace(plan, withheld=""), _heads_left_out(run, plan)))


def _act(run: Run, shown: ReportPlan, action: list) -> None:
    plan = session.study().report_plan_for(run)
    match action:
        case ["section", name]:
            _change("leave_out", tuple(dict.fromkeys([*plan.leave_out, name])))
        case ["theme", theme]:
            _leave_out_themes(run, [*_heads_left_out(run, plan), theme])
        case ["quotation", key]:
            _change("leave_out_texts", tuple(dict.fromkeys([*plan.leave_out_texts, key])))
        case ["breakdown", place]:
            include(shown.breakdowns[place], False)
        case ["mask" | "unmask" as verb, words]:
            lists = {
                name: tuple(each for each in getattr(plan, name) if each.lower() != words.lower())
                for name in ("mask_words", "unmask_words")
            }
            lists[f"{verb}_words"] += (words,)
            change_plan(None, **lists)
