"""How firmly each document belongs to its cluster."""

import numpy as np
import pandas as pd

from coclust.algorithms.assign import affinities, profiles
from coclust.algorithms.model import OTHER
from coclust.cache import cached
from coclust.run import Run, by_clusters
from coclust.themes.placing import Texts, placed


@cached(by_clusters)
def run_profiles(run: Run) -> np.ndarray:
    """Smoothed log p(word | document cluster). Other's is last, if it has members."""
    return profiles(run.features.word_joint, run.clustering.doc_labels)


def against_runner_up(
    affinities: np.ndarray, sizes: np.ndarray, labels: np.ndarray
) -> pd.DataFrame:
    """`strength` is 1 − exp(−lead), where lead is in nats a word: 0 is a toss-up, 1 is certain.

    In Other there is no strength and no lead, and the runner-up is the nearest theme.
    """
    docs = np.arange(len(labels))
    # The last column stands for Other, and is the runner-up when no theme is left.
    others = np.pad(np.where(sizes > 0, affinities, -np.inf), ((0, 0), (0, 1)))
    own = others[docs, labels]
    others[docs, labels], others[:, OTHER] = -np.inf, -np.inf
    best = others.max(axis=1)
    # One with nothing to say has no score, even if the user has given it a theme.
    lead = np.subtract(
        own, best, out=np.zeros(len(own)), where=(labels != OTHER) & np.isfinite(own)
    )
    return pd.DataFrame(
        {
            "cluster": labels,
            "runner_up": np.where(np.isfinite(best), others.argmax(axis=1), OTHER),
            "lead": lead,
            "strength": np.where(labels == OTHER, np.nan, 1 - np.exp(-np.maximum(lead, 0))),
        }
    )


@cached(by_clusters)
def document_strengths(run: Run) -> pd.DataFrame:
    """A row for each clustered document; `row` is its place in the corpus.

    In a run by meaning, `lead_by_words` is the lead that its words alone would give.
    """
    features, labels = run.features, run.clustering.doc_labels
    sizes = np.bincount(labels[labels >= 0])
    words = affinities(features.word_joint, run_profiles(run))
    if features.meaning is None or not len(sizes):
        table = against_runner_up(words[:, : len(sizes)], sizes, labels)
        return table.assign(row=run.matrix.rows, lead_by_words=table["lead"])
    scores = placed(run, Texts(run.matrix.counts, features.meaning)).scores
    table, docs = against_runner_up(scores, sizes, labels), np.arange(len(labels))
    leads = words[docs, labels] - words[docs, table["runner_up"]]
    return table.assign(row=run.matrix.rows, lead_by_words=np.where(labels == OTHER, 0.0, leads))
