"""The runs so far, and a choice of two to compare."""

from collections.abc import Sequence
from datetime import datetime

import pandas as pd
import streamlit as st

from coclust.analysis.describe_settings import describe_values
from coclust.analysis.scores import SCORE_LABELS
from coclust.run import run_id
from coclust.settings import PARAMETERS
from coclust.store.spreadsheets import csv_bytes
from coclust.store.workspace import RunSummary
from coclust.ui import fits, session, text
from coclust.ui.compare.pair import pair_view

_ROW_HEIGHT, _ROWS_SHOWN = 28, 5
_SECONDS_HELP = (
    "What the fit took then. A first fit also loads the fast code, and a later one may reuse "
    "seed clusters. For fair times, see Every method."
)


def history_view() -> None:
    runs = session.workspace().runs()
    if len(runs) < 2 and not _fit_first_runs():
        return
    runs = session.workspace().runs()
    if len(runs) < 2:
        text.notice("There are not two saved runs to compare yet.")
        return
    names = {run.id: f"{len(runs) - place}: {_name(run)}" for place, run in enumerate(runs)}
    _table(runs)
    chosen = []
    for column, side, default in zip(st.columns(2), "AB", _usual_pair(runs), strict=True):
        row = column.container(
            horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"
        )
        row.markdown(f"**{side}**", width="content")
        chosen.append(
            row.selectbox(
                f"Run {side}",
                names,
                list(names).index(default),
                format_func=names.__getitem__,
                label_visibility="collapsed",
            )
        )
        if row.button(f"Open {side}", help="Make this the run that every page shows"):
            session.use_run(session.workspace().load_run(chosen[-1]))
            st.switch_page("pages/dashboard.py")
    pair_view(*chosen)


def _fit_first_runs() -> bool:
    """Fit what the Dashboard would, for a visitor who came straight here. True once it is done."""
    for method in (session.settings().method, fits.MERGING_METHOD, fits.ANNEALING_METHOD):
        fit = fits.request(method)
        if fit.run is None:
            fits.fit_status(fit, method)
            return False
        if len(session.workspace().runs()) > 1:
            break
    return True


def _usual_pair(runs: Sequence[RunSummary]) -> tuple[str, str]:
    """The current run, after the newest other that is most like it."""
    current = run_id(session.corpus(), session.settings())
    b = next((run for run in runs if run.id == current), runs[0])
    a = min(
        (run for run in runs if run is not b),
        key=lambda run: (
            run.corpus_fingerprint != b.corpus_fingerprint,
            run.settings.method != b.settings.method,
        ),
    )
    return a.id, b.id


def _name(run: RunSummary) -> str:
    parts = [describe_values({"method": run.settings.method}), f"{_clusters(run)} clusters"]
    return " · ".join(filter(None, [*parts, _other_settings(run), run.corpus_title]))


def _clusters(run: RunSummary) -> str:
    return " × ".join(str(each) for each in (run.doc_clusters, run.word_clusters) if each)


def _other_settings(run: RunSummary) -> str:
    """Those that are not at their defaults, less the counts that were found as asked."""
    found = {"doc_clusters": run.doc_clusters, "word_clusters": run.word_clusters}
    return describe_values(
        {
            name: value
            for name, value in run.settings.flat().items()
            if name != "method" and value not in (PARAMETERS[name].default, found.get(name))
        }
    )


def _table(runs: Sequence[RunSummary]) -> None:
    scores = [name for name in SCORE_LABELS if any(name in run.scores for run in runs)]
    table = pd.DataFrame(
        {
            "Run": range(len(runs), 0, -1),
            "Corpus": [run.corpus_title for run in runs],
            "Method": [describe_values({"method": run.settings.method}) for run in runs],
            "Clusters": [_clusters(run) for run in runs],
            "Settings": [_other_settings(run) or "defaults" for run in runs],
            **{SCORE_LABELS[name]: [run.scores.get(name) for run in runs] for name in scores},
            "Seconds waited": [run.seconds for run in runs],
            "Made": [datetime.fromisoformat(run.created) for run in runs],
        }
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        settings = [run.settings.flat() for run in runs]
        st.download_button(
            "History as CSV",
            lambda: csv_bytes(table.join(pd.DataFrame(settings, dtype=object))),
            "runs.csv",
            "text/csv",
            on_click="ignore",
            size="small",
        )
        text.caption("Every run is kept. For more, change a setting on the Dashboard.")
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
