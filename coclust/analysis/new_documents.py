"""Placing new documents in the clusters of a finished run."""

from dataclasses import replace

import numpy as np
import pandas as pd

from coclust.algorithms.assign import affinities
from coclust.analysis.strength import against_runner_up, run_profiles
from coclust.corpus.layout import guess_layout
from coclust.corpus.matrix import count_new
from coclust.corpus.model import Corpus, Layout, Source
from coclust.features.weights import inverse_document_frequency, weigh
from coclust.run import Run

ASSIGNED = "assigned"
NO_KNOWN_WORDS = "no word that the clusters know"


def layout_like(run: Run, source: Source) -> Layout:
    """Read new documents as the run read its own, as far as their columns allow."""
    own = run.corpus.layout
    layout = replace(guess_layout(source), passage_words=own.passage_words)
    if source.counts is None and own.text_columns and set(own.text_columns) <= set(source.table):
        return replace(layout, text_columns=own.text_columns)
    return layout


def assign_documents(run: Run, new: Corpus) -> pd.DataFrame:
    """A row for each document of `new`: cluster, strength, unknown_share and status.

    Every weight comes from the run, so a document's answer does not depend on the others.
    """
    counts, unknown = count_new(new, run.matrix, run.settings.text)
    idf = inverse_document_frequency(run.matrix.counts)
    scores = affinities(weigh(counts, run.settings.features.weighting, idf), run_profiles(run))
    scores[:, np.bincount(run.clustering.doc_labels) == 0] = -np.inf
    placed = against_runner_up(scores, scores.argmax(axis=1))
    status = pd.Series(
        reason or (ASSIGNED if known else NO_KNOWN_WORDS)
        for reason, known in zip(new.left_out, counts.sum(axis=1), strict=True)
    )
    return pd.DataFrame(
        {
            "cluster": placed["cluster"].astype("Int64").where(status == ASSIGNED),
            "strength": placed["strength"].where(status == ASSIGNED),
            "unknown_share": unknown,
            "status": status,
        }
    )
