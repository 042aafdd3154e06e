"""How firmly each document belongs to its cluster."""

import numpy as np
import pandas as pd

from coclust.algorithms.assign import affinities, profiles
from coclust.analysis.memo import per_run
from coclust.run import Run


@per_run
def run_profiles(run: Run) -> np.ndarray:
    """Smoothed log p(word | document cluster)."""
    return profiles(run.features.word_joint, run.clustering.doc_labels)


def against_runner_up(scores: np.ndarray, labels: np.ndarray) -> pd.DataFrame:
    """`strength` is 1 − exp(−lead), where lead is in nats a word: 0 is a toss-up, 1 is certain."""
    docs = np.arange(len(labels))
    others = scores.copy()
    others[docs, labels] = -np.inf
    lead = scores[docs, labels] - others.max(axis=1)
    return pd.DataFrame(
        {
            "cluster": labels,
            "runner_up": others.argmax(axis=1),
            "lead": lead,
            "strength": 1 - np.exp(-np.maximum(lead, 0)),
        }
    )


@per_run
def document_strengths(run: Run) -> pd.DataFrame:
    """A row for each clustered document; `row` is its place in the corpus."""
    labels = run.clustering.doc_labels
    scores = affinities(run.features.word_joint, run_profiles(run))
    scores[:, np.bincount(labels) == 0] = -np.inf
    return against_runner_up(scores, labels).assign(row=run.matrix.rows)
