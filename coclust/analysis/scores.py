"""How good a clustering is, with class labels and without."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import entr

from coclust.analysis.base import base_of
from coclust.analysis.runs.mass import cluster_word_mass, information_terms
from coclust.cache import cached
from coclust.run import Run, by_base

SCORE_LABELS = {
    "information_kept": "Information kept",
    "purity": "Purity",
    "entropy": "Entropy",
    "accuracy": "Matched accuracy",
    "nmi": "NMI",
    "ari": "ARI",
}
_NO_INFORMATION = 1e-6  # nats; float32 rounding leaves this much in identical documents


def label_scores(labels: Sequence | np.ndarray, clusters: np.ndarray) -> dict[str, float]:
    """Entropy is divided by log(classes), and lower is better; for the rest, higher is."""
    from scipy.optimize import linear_sum_assignment
    from sklearn import metrics

    classes = pd.factorize(np.asarray(labels, dtype=object))[0]
    table = metrics.cluster.contingency_matrix(clusters, classes)
    sizes, total = table.sum(axis=1), table.sum()
    entropy = sizes @ entr(table / sizes[:, None]).sum(axis=1) / total
    return {
        "purity": float(table.max(axis=1).sum() / total),
        "entropy": float(entropy / np.log(max(table.shape[1], 2))),
        "accuracy": float(table[linear_sum_assignment(table, maximize=True)].sum() / total),
        "nmi": float(metrics.normalized_mutual_info_score(classes, clusters)),
        "ari": float(metrics.adjusted_rand_score(classes, clusters)),
    }


def information_kept(run: Run) -> float:
    """I(W;D̃) / I(W;D): how much of what documents say about words their clusters still say."""
    joint = base_of(run).rows_of(run.features.word_joint).astype(np.float64)
    joint /= joint.sum()
    whole = entr(joint.sum(axis=0)).sum() + entr(joint.sum(axis=1)).sum() - entr(joint.data).sum()
    if whole < _NO_INFORMATION:
        return 1.0
    return float(np.clip(information_terms(cluster_word_mass(run)).sum() / whole, 0, 1))


@cached(by_base)
def run_scores(run: Run) -> dict[str, float]:
    """Information kept; with labels, also `label_scores` and how many rows were `labelled`."""
    scores = {"information_kept": information_kept(run)}
    if run.corpus.labels is None:
        return scores
    labels = np.asarray(run.corpus.labels, dtype=object)[run.matrix.rows]
    known = (labels != "") & base_of(run).inside
    if known.any():
        scores |= label_scores(labels[known], run.clustering.doc_labels[known])
        scores["labelled"] = int(known.sum())
    return scores


def describe_scores(scores: dict[str, float]) -> str:
    parts = [
        f"{label} {scores[name]:.2f}" for name, label in SCORE_LABELS.items() if name in scores
    ]
    if "labelled" in scores:
        parts[-1] += f" (on {scores['labelled']:,} labelled documents)"
    return " · ".join(parts)
