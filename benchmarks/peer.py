"""sIBCC beside IBM's sib-clustering and scikit-learn, all on the same counts."""

from pathlib import Path

import numpy as np
import pandas as pd
from sib import SIB
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfTransformer

from benchmarks.data import ELEVEN, NEWSGROUPS, OTHER_FILES, Labelled, load
from benchmarks.fits import as_matrix, fit, nmi
from coclust.features.build import build_features
from coclust.features.model import FeatureSettings
from coclust.methods import METHODS


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    """The peers get one seed: sIB and k-means take the best of several starts themselves."""
    tables = {}
    for title, names in {"peer-tuned": (NEWSGROUPS, *ELEVEN), "peer-untuned": OTHER_FILES}.items():
        table = pd.DataFrame({name: _scores(load(data, name), seeds) for name in names}).T
        table.loc["**Mean**"] = table.mean()
        table["In Other"] = table["In Other"].map("{:.1%}".format)
        table[["Classes", "Found"]] = table[["Classes", "Found"]].map("{:.0f}".format)
        tables[title] = table.rename_axis("Corpus")
    return tables


def sib_labels(corpus: Labelled, seed: int, uniform_prior: bool = True) -> np.ndarray:
    peer = SIB(corpus.n_classes, random_state=seed, uniform_prior=uniform_prior)
    return peer.fit(as_matrix(corpus).astype(np.int64)).labels_


def _scores(corpus: Labelled, seeds: int) -> dict[str, float]:
    ours = [fit("sibcc", corpus, seed).doc_labels for seed in range(seeds)]
    found = METHODS["sibcc"].fit(build_features(corpus.counts, FeatureSettings())).doc_labels
    vectors = TfidfTransformer(sublinear_tf=True).fit_transform(as_matrix(corpus))
    k_means = KMeans(corpus.n_classes, n_init=3, random_state=0).fit_predict(vectors)
    factors = NMF(corpus.n_classes, random_state=0).fit_transform(vectors)
    return {
        "sIBCC": float(np.mean([nmi(corpus, labels) for labels in ours])),
        "In Other": float(np.mean(np.array(ours) < 0)),
        "With no count": nmi(corpus, found),
        "Classes": corpus.n_classes,
        "Found": found.max() + 1,
        "sIB": max(nmi(corpus, sib_labels(corpus, 0, uniform)) for uniform in (True, False)),
        "k-means": nmi(corpus, k_means),
        "NMF": nmi(corpus, factors.argmax(axis=1)),
    }
