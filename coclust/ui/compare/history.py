"""The runs so far, and a choice of two to compare."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from coclust.analysis.describe_settings import describe_values
from coclust.analysis.scores import SCORE_LABELS
from coclust.run import run_id
from coclust.settings import PARAMETERS
from coclust.store.spreadsheets import csv_bytes
from coclust.study.editing import current_themes
from coclust.ui import fits, forms, session, text
from coclust.ui.compare import sides
from coclust.ui.compare.pair import pair_view
from coclust.workspace.records import RunRecord

_ROW_HEIGHT, _ROWS_SHOWN = 28, 5
_SECONDS_HELP = (
    "What the fit took then. A first fit also loads the fast code, and a later one may reuse "
    "seed clusters. For fair times, see Every method."
)


def history_view() -> None:
    study, linked = session.study(), sides.linked_runs()
    if len(study.runs()) < 2 and not _fit_first_runs():
        return
    runs, own, fingerprint = study.runs(), current_themes(study), study.corpus.fingerprint
    names = {session.MINE: "My themes"} if own else {}
    names |= {
        run.id: f"{len(runs) - place}: {_name(run, fingerprint)}" for place, run in enumerate(runs)
    }
    if len(names) < 2:
        text.notice("There are not two saved runs to compare yet.")
        return
    _table(runs, fingerprint)
    shown = session.MINE if own else run_id(study.corpus, study.settings())
    pair = dict(zip(sides.SIDES, _usual_pair(runs, shown), strict=True))
    pair |= {side: run for side, run in linked.items() if run in names}
    sides.link(pair)
    for column, (side, run) in zip(st.columns(2), pair.items(), strict=True):
        _run_picker(column, side, names, run)
    chosen = list(pair.values())
    if chosen[0] == chosen[1]:
        text.notice("A and B are the same run. Choose two different ones.")
        return
    a, b = (own if own and each == session.MINE else study.load_run(each) for each in chosen)
    # A chosen move is a row of the flows, which an edit of the themes may reorder.
    last_edit = [own.id] if own else []
    pair_view(a, b, "-".join([*chosen, *last_edit]))


def _run_picker(column: DeltaGenerator, side: str, names: dict[str, str], chosen: str) -> None:
    letter = side.upper()
    row = column.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall")
    row.markdown(f"**{letter}**", width="content")
    with row:
        forms.selectbox(
            f"Run {letter}",
            names,
            format_func=names.__getitem__,
            label_visibility="collapsed",
            **forms.synced(f"run-{side}", chosen, lambda run: sides.link({side: run})),
        )
    if row.button(f"Open {letter}", help="Make this the run that every page shows"):
        if chosen == session.MINE:
            session.show(chosen)
        else:
            session.use_run(session.study().load_run(chosen))
        st.switch_page("pages/dashboard.py")


def _fit_first_runs() -> bool:
    """Fit what the Dashboard would, for a visitor who came straight here. True once it is done."""
    for method in (session.settings().method, fits.MERGING_METHOD, fits.ANNEALING_METHOD):
        fit = fits.request(method)
        if fit.run is None:
            fits.fit_status(fit, method)
            return False
        if len(session.study().runs()) > 1:
            break
    return True


def _usual_pair(runs: Sequence[RunRecord], shown: str) -> tuple[str, str]:
    """What is `shown`, after the newest other run that is most like it."""
    method, fingerprint = session.settings().method, session.corpus().fingerprint
    b = shown if shown in (session.MINE, *(run.id for run in runs)) else runs[0].id
    a = min(
        (run for run in runs if run.id != b),
        key=lambda run: (run.fingerprint != fingerprint, _values(run)["method"] != method),
    )
    return a.id, b


def _values(run: RunRecord) -> dict[str, Any]:
    assert run.settings  # a study lists no others
    return run.settings.flat()


def _name(run: RunRecord, fingerprint: str) -> str:
    parts = [describe_values({"method": _values(run)["method"]}), f"{_clusters(run)} clusters"]
    return " · ".join(filter(None, [*parts, _other_settings(run), _data(run, fingerprint)]))


def _data(run: RunRecord, fingerprint: str) -> str:
    return "" if run.fingerprint == fingerprint else "earlier data"


def _clusters(run: RunRecord) -> str:
    return " × ".join(str(each) for each in (run.doc_clusters, run.word_clusters) if each)


def _other_settings(run: RunRecord) -> str:
    """Those that are not at their defaults, less the counts that were found as asked."""
    found = {"doc_clusters": run.doc_clusters, "word_clusters": run.word_clusters}
    return describe_values(
        {
            name: value
            for name, value in _values(run).items()
            if name != "method" and value not in (PARAMETERS[name].default, found.get(name))
        }
    )


def _table(runs: Sequence[RunRecord], fingerprint: str) -> None:
    scores = [name for name in SCORE_LABELS if any(name in run.scores for run in runs)]
    table = pd.DataFrame(
        {
            "Run": range(len(runs), 0, -1),
            "Method": [describe_values({"method": _values(run)["method"]}) for run in runs],
            "Clusters": [_clusters(run) for run in runs],
            "Settings": [_other_settings(run) or "defaults" for run in runs],
            **({"Data": data} if any(data := [_data(run, fingerprint) for run in runs]) else {}),
            **{SCORE_LABELS[name]: [run.scores.get(name) for run in runs] for name in scores},
            "Seconds waited": [run.seconds for run in runs],
            "Made": [datetime.fromisoformat(run.created) for run in runs],
        }
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        settings = [_values(run) for run in runs]
        st.download_button(
            "History as CSV",
            lambda: csv_bytes(table.join(pd.DataFrame(settings, dtype=object))),
            "runs.csv",
            "text/csv",
            on_click="ignore",
            size="small",
        )
        text.caption("The runs of this study. For more, change a setting on the Dashboard.")
    number = st.column_config.NumberColumn
    st.dataframe(
        table,
        hide_index=True,
        row_height=_ROW_HEIGHT,
        height=_ROW_HEIGHT * _ROWS_SHOWN + 49 if len(runs) > _ROWS_SHOWN else "content",
        placeholder="–",
        column_config={
            **{SCORE_LABELS[name]: number(format="%.3f") for name in scores},
            "Seconds waited": number(format="%.2f", help=_SECONDS_HELP),
            "Made": st.column_config.DatetimeColumn(format="distance"),
        },
    )
