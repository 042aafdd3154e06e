"""How many themes? The number that is found, with its evidence."""

import streamlit as st

from coclust.analysis.suggestion import Suggestion, suggest
from coclust.figures.suggestion import evidence_figure
from coclust.messages import counted
from coclust.run import Run
from coclust.ui import session, text
from coclust.ui.chart import chart
from coclust.ui.explore import place
from coclust.ui.jobs import LONG_JOBS
from coclust.ui.progress import job_status

_SLOT = "suggestion"


def how_many_view(run: Run) -> None:
    visitor, settings = session.visitor(), run.settings
    counts, weighting = run.matrix.counts, settings.features.weighting
    job = visitor.job(
        _SLOT,
        (run.corpus.fingerprint, settings.text, settings.features, settings.seed),
        lambda job: suggest(counts, weighting, settings.seed, job.on_step, run.features),
        LONG_JOBS,
    )
    if job.state != "done" or job.result is None:
        text.heading("How many themes?", "Counting from several starts, and on shuffled text.")
        job_status(job, _SLOT, retry=lambda: visitor.drop_job(_SLOT))
        return
    found = job.result
    _verdict(found, len(run.clustering.ids("doc")))
    chart(evidence_figure(found), found.docs, "doc-likeness")
    text.caption(
        "Small clusters are joined, from right to left, until no two are alike. Real text has "
        "themes within themes, so type a smaller number for a broader view, or a larger for detail."
    )


def _verdict(found: Suggestion, on_show: int) -> None:
    if found.doc_clusters is None:
        text.notice(
            "No structure: these documents cluster no better than the same words shuffled among "
            "them. Any clusters that you see are probably chance.",
            "warning",
        )
        return
    fewest, most = min(found.counts), max(found.counts)
    said = f"Other starts find {fewest} to {most}." if fewest < most else "Other starts agree."
    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading(f"These documents hold {counted(found.doc_clusters, 'theme')}.", said)
        if found.doc_clusters != on_show:
            st.button("Use this number", type="primary", on_click=_use, args=(found,))


def _use(found: Suggestion) -> None:
    session.change(doc_clusters=None if not session.study().has_themes else found.doc_clusters)
    place.go(place.THEMES)
