"""The untouched first draft, with no count given, beside the peers with their own counts."""

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from coclust.algorithms.model import OTHER
from coclust.analysis.documents.mentions import mention_table
from coclust.corpus.build import make_corpus
from coclust.corpus.model import Corpus, Layout, Source
from coclust.run import Run


def corpus_of(texts: pd.Series) -> Corpus:
    return make_corpus(Source("answers", texts.to_frame("text"), ("text",)), Layout(("text",)))


def recovered(true: np.ndarray, found: np.ndarray) -> float:
    """Match themes to codes one to one, and average each pair's F1 by the code's size.

    Both tables have a row for each answer. A code that gets no theme scores 0.
    """
    sizes = true.sum(axis=0)
    f1 = 2 * (true.T.astype(int) @ found) / (sizes[:, None] + found.sum(axis=0))
    weighed = f1 * sizes[:, None] / sizes.sum()
    return float(weighed[linear_sum_assignment(weighed, maximize=True)].sum())


def code_table(labels: pd.Series) -> np.ndarray:
    codes = sorted(set(labels.explode().dropna()))
    return np.array([np.isin(codes, each) for each in labels])


def mentions_by_row(run: Run) -> np.ndarray:
    """The rows that give no answer are one more theme."""
    mentioned = mention_table(run).toarray()
    found = np.zeros((len(run.corpus.ids), mentioned.shape[1] + 1), bool)
    found[run.matrix.rows, :-1] = mentioned
    found[:, -1] = (np.array(run.matrix.status) != "clustered") & ~found.any(axis=1)
    return found


def labels_by_row(run: Run) -> np.ndarray:
    labels = np.full(len(run.corpus.ids), OTHER)
    labels[run.matrix.rows] = run.clustering.doc_labels
    return labels
