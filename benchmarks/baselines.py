"""sIBCC beside scikit-learn's k-means, spectral co-clustering and NMF, and beside ITCC's words."""

from collections import defaultdict
from pathlib import Path

import pandas as pd
from sklearn.cluster import KMeans, SpectralCoclustering
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfTransformer

from benchmarks.data import ELEVEN, NEWSGROUPS, Labelled, load
from benchmarks.fits import as_matrix, coherence, fit, nmi
from benchmarks.tables import spread

Scores = dict[str, float]


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    rows = defaultdict(list)
    for name in (NEWSGROUPS, *ELEVEN):
        corpus = load(data, name)
        by_seed = zip(*(_scores(corpus, seed) for seed in range(seeds)), strict=True)
        for title, each in zip(("baselines-nmi", "baselines-coherence"), by_seed, strict=True):
            scores = pd.DataFrame(each)
            means = scores.mean()
            cells = {str(method): spread(column) for method, column in scores.items()}
            rows[title].append({"Corpus": name, "Seeds": seeds, **cells, "Best": means.idxmax()})
    return {title: pd.DataFrame(table) for title, table in rows.items()}


def _scores(corpus: Labelled, seed: int) -> tuple[Scores, Scores]:
    """Each method's NMI, and the coherence of those that cluster words."""
    clusters = corpus.n_classes
    vectors = TfidfTransformer(sublinear_tf=True).fit_transform(as_matrix(corpus))
    ours = fit("sibcc", corpus, seed)
    spectral = SpectralCoclustering(clusters, random_state=seed).fit(vectors)
    doc_labels = {
        "sIBCC": ours.doc_labels,
        "k-means": KMeans(clusters, n_init=3, random_state=seed).fit_predict(vectors),
        "Spectral": spectral.row_labels_,
        "NMF": NMF(clusters, random_state=seed).fit_transform(vectors).argmax(axis=1),
    }
    word_labels = {
        "sIBCC": ours.word_labels,
        "ITCC": fit("itcc", corpus, seed).word_labels,
        "Spectral": spectral.column_labels_,
    }
    return (
        {method: nmi(corpus, labels) for method, labels in doc_labels.items()},
        {method: coherence(corpus, labels) for method, labels in word_labels.items()},
    )
