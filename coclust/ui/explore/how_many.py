"""How many clusters? A suggestion for both sides, with its evidence."""

import pandas as pd
import streamlit as st

from coclust.algorithms.model import Side
from coclust.analysis.suggestion import MOST_SUGGESTED, SAMPLES, Suggestion, suggest
from coclust.figures.suggestion import evidence_figure
from coclust.run import Run
from coclust.ui import session, text
from coclust.ui.chart import chart
from coclust.ui.explore import place
from coclust.ui.jobs import LONG_JOBS
from coclust.ui.progress import job_status

_SLOT = "suggestion"
_SHAKY = 0.5  # stability
_MEASURES = {
    "information": ("Information kept", "Look for where it levels off."),
    "merge_cost": ("Cost of one fewer", "Look for a drop just after."),
    "stability": ("Stability", "1: always the same clusters."),
    "score": ("All three together", "The highest is suggested."),
}


def how_many_view(run: Run) -> None:
    visitor, settings, counts = session.visitor(), run.settings, run.matrix.counts
    weighting = settings.features.weighting
    expanded = None if run.features.meaning is None else run.features.joint
    job = visitor.job(
        _SLOT,
        (run.corpus.fingerprint, settings.text, settings.features, settings.seed),
        lambda job: suggest(counts, weighting, settings.seed, job.on_step, expanded),
        LONG_JOBS,
    )
    if job.state != "done" or job.result is None:
        text.heading("How many clusters?", "Trying each number, on samples and on shuffled text.")
        job_status(job, _SLOT, retry=lambda: visitor.drop_job(_SLOT))
        return
    found = job.result
    _verdict(found)
    _evidence("doc", found.docs, found.doc_clusters)
    if found.words is not None:
        _evidence("word", found.words, found.word_clusters)
    text.caption(
        f"From {SAMPLES} samples of {found.documents:,} documents, trying up to "
        f"{min(MOST_SUGGESTED, len(found.docs))} document clusters. Real text has themes within "
        "themes, so take the suggestion as a place to start."
    )


def _verdict(found: Suggestion) -> None:
    if found.doc_clusters is None:
        text.notice(
            "No structure: these documents cluster no better than the same words shuffled among "
            "them. Any clusters that you see are probably chance.",
            "warning",
        )
        return
    docs = found.docs.set_index("clusters")
    others = docs["score"].drop(found.doc_clusters).dropna().nlargest(2).index.tolist()
    said = f"Next best for documents: {' and '.join(map(str, others))}." if others else ""
    if docs["stability"][found.doc_clusters] < _SHAKY:
        said += " The evidence is weak: other samples give other clusters."
    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading(
            f"Try {found.doc_clusters} document clusters and {found.word_clusters} word clusters.",
            said,
        )
        st.button("Use these numbers", type="primary", on_click=_use, args=(found,))


def _use(found: Suggestion) -> None:
    counts = {"doc_clusters": found.doc_clusters, "word_clusters": found.word_clusters}
    session.change(**counts)
    place.go(place.THEMES)


def _evidence(side: Side, evidence: pd.DataFrame, suggested: int | None) -> None:
    with st.container(gap=None):
        text.heading("Document clusters" if side == "doc" else "Word clusters")
        for column, (measure, (title, hint)) in zip(
            st.columns(len(_MEASURES)), _MEASURES.items(), strict=True
        ):
            if evidence[measure].notna().any():
                with column, st.container(gap=None):
                    text.caption(f"{title}. {hint}")
                    figure = evidence_figure(evidence, measure, suggested)
                    chart(figure, evidence, f"{side}-{measure}")
