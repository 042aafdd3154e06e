"""What each of sIBCC's choices gains: which terms of I^out move the documents, and its weights."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy.sparse import hstack

from benchmarks.data import Labelled, load
from benchmarks.fits import fit, nmi
from benchmarks.tables import spread
from coclust.algorithms.sibcc import method as sibcc
from coclust.algorithms.sibcc import weights as sibcc_weights
from coclust.algorithms.sibcc.search import best
from coclust.algorithms.sibcc.sequential import Items, Partition
from coclust.algorithms.sibcc.weights import pooled
from coclust.features.build import build_features
from coclust.features.model import FeatureSettings

CORPORA = ("comp vs sci", "rec vs talk", "BBC News", "Classic4", "Reuters R8", "arXiv")
_SHIPPED = "The whole search"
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
    searched = partial(fit, "sibcc", corpus, seed, place_all=True, equal_sizes=True)
    shipped = searched()
    docs, words = shipped.doc_labels, shipped.word_labels
    assert words is not None
    joint = build_features(corpus.counts, FeatureSettings()).joint
    joint = sibcc_weights.with_masses(joint, sibcc_weights.document_masses(joint))
    joint = sibcc_weights.sharpened(joint, joint.shape[1], [docs])
    blocks, rng = pooled(joint.T.tocsr(), words).T.tocsr(), np.random.default_rng(seed)
    # Side by side, two tables' information is the mean of their terms.
    tables = {
        "I(W;D̃) (used)": joint,
        "I(W;D̃) + I(W̃;D̃)": hstack([joint, blocks], format="csr"),
        "I(W̃;D̃)": blocks,
    }
    ablated = {_SHIPPED: nmi(corpus, docs)}
    for variant, (module, name, stand_in) in _ABLATIONS.items():
        with patch.object(module, name, stand_in):
            ablated[variant] = nmi(corpus, searched().doc_labels)
    return {
        "design-doc-terms": {
            terms: nmi(corpus, Partition(Items.of(table), docs).settle(rng, _SWEEPS).labels)
            for terms, table in tables.items()
        },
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
