"""What each of sIBCC's choices gains: which terms of I^out each side uses, and its weights."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack

from benchmarks.data import Labelled, load
from benchmarks.fits import coherence, fit, nmi
from benchmarks.tables import spread
from coclust.algorithms.sibcc import method as sibcc
from coclust.algorithms.sibcc import weights as sibcc_weights
from coclust.algorithms.sibcc.search import best
from coclust.algorithms.sibcc.sequential import Items, Partition
from coclust.algorithms.sibcc.weights import pooled
from coclust.features.build import build_features
from coclust.features.model import FeatureSettings

CORPORA = ("comp vs sci", "rec vs talk", "BBC News", "Classic4", "Reuters R8", "arXiv")
_SHIPPED = "sIBCC as it is"
_SWEEPS = 10
_ABLATIONS: dict[str, tuple[object, str, object]] = {
    "No word weights": (sibcc, "sharpened", lambda joint, *_: joint),
    "Every document the same mass": (sibcc_weights, "LENGTH_POWER", 0.0),
    "No group moves": (sibcc, "combine", lambda joint, found, rng: best(*found)),
    "No split and merge": (sibcc, "split_and_merge", lambda leader, rng: leader),
}


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    scores: dict[str, dict[tuple[str, str], list[float]]] = defaultdict(lambda: defaultdict(list))
    for name in CORPORA:
        corpus = load(data, name)
        for seed in range(seeds):
            for title, variants in _variants(corpus, seed).items():
                for variant, score in variants.items():
                    scores[title][variant, name].append(score)
    return {title: _table(cells, seeds) for title, cells in scores.items()}


def _variants(corpus: Labelled, seed: int) -> dict[str, dict[str, float]]:
    shipped = fit("sibcc", corpus, seed)
    docs, words = shipped.doc_labels, shipped.word_labels
    assert words is not None
    joint = build_features(corpus.counts, FeatureSettings()).joint
    joint = sibcc_weights.with_masses(joint, sibcc_weights.document_masses(joint))
    joint = sibcc_weights.sharpened(joint, joint.shape[1], [docs])
    by_word, rng = joint.T.tocsr(), np.random.default_rng(seed)

    def by_terms(
        rows: csr_array, blocks: csr_array, start: np.ndarray, score: Callable, own: str
    ) -> dict[str, float]:
        # Side by side, two tables' information is the mean of their terms.
        tables = {
            f"{own} (used)": rows,
            f"{own} + I(W̃;D̃)": hstack([rows, blocks], format="csr"),
            "I(W̃;D̃)": blocks,
        }
        return {
            terms: score(corpus, Partition(Items.of(table), start).settle(rng, _SWEEPS).labels)
            for terms, table in tables.items()
        }

    ablated = {_SHIPPED: nmi(corpus, docs)}
    for variant, (module, name, stand_in) in _ABLATIONS.items():
        with patch.object(module, name, stand_in):
            ablated[variant] = nmi(corpus, fit("sibcc", corpus, seed).doc_labels)
    by_word_cluster, by_doc_cluster = pooled(by_word, words), pooled(joint, docs)
    return {
        "design-doc-terms": by_terms(joint, by_word_cluster.T.tocsr(), docs, nmi, "I(W;D̃)"),
        "design-word-terms": by_terms(
            by_word, by_doc_cluster.T.tocsr(), words, coherence, "I(D;W̃)"
        ),
        "design-steps": ablated,
    }


def _table(cells: dict[tuple[str, str], list[float]], seeds: int) -> pd.DataFrame:
    return pd.DataFrame(
        {
            f"Variant ({seeds} seeds)": variant,
            **{name: spread(cells[variant, name]) for name in CORPORA},
            "Mean": float(np.mean([cells[variant, name] for name in CORPORA])),
        }
        for variant in dict.fromkeys(variant for variant, _ in cells)
    )
