"""Tables I to V of Sasaki and Shinnou's paper on expansion, and its protocol over ten draws."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from benchmarks.data import NEWSGROUPS, Labelled, load
from benchmarks.tables import spread
from coclust.analysis.scores import label_scores
from coclust.corpus.text_settings import TextSettings
from coclust.features.build import build_features
from coclust.features.model import FeatureSettings
from coclust.methods import METHODS

GROUPS = 10
DRAWS = {"10, tuned on": range(10), "100 others": range(100, 200)}
SIZES = (500, 1000)  # how many targets a draw has

# The published entropies and purities, in thousandths.
TOP_K = (0, 100, 200, 300, 400, 500, 600, 700, 800, 900, 1000)
EXPANSION_TABLES = {
    ("I", 500): (
        (400, 410, 410, 415, 415, 406, 406, 415, 415, 415, 415),
        (686, 672, 672, 620, 620, 676, 676, 620, 620, 620, 648),
    ),
    ("II", 500): (
        (371, 306, 312, 312, 312, 312, 312, 306, 306, 360, 402),
        (698, 768, 760, 760, 760, 760, 760, 768, 768, 690, 664),
    ),
    ("III", 1000): (
        (379, 327, 356, 328, 328, 328, 328, 363, 328, 327, 378),
        (755, 779, 731, 774, 774, 774, 774, 762, 774, 779, 696),
    ),
    ("IV", 1000): (
        (315, 293, 284, 322, 295, 284, 284, 295, 308, 308, 300),
        (750, 777, 780, 752, 767, 780, 780, 767, 750, 750, 764),
    ),
}
SVD_DIMS = (5, 10, 50, 100, 200, 300, 400, 500, 600, 700, 800, 900)
SVD_TABLE = (
    (478, 389, 355, 328, 310, 314, 325, 264, 326, 252, 309, 314),
    (544, 626, 675, 712, 736, 730, 729, 769, 693, 786, 728, 730),
)


@dataclass(frozen=True, eq=False)
class Draw:
    targets: csr_array
    labels: np.ndarray
    additional: csr_array

    def scores(self, seeds: int, **settings: Any) -> pd.DataFrame:
        """Bisection's scores, a row for each seed."""
        features = build_features(self.targets, FeatureSettings(**settings), self.additional)
        fits = (METHODS["bisection"].fit(features, s, doc_clusters=GROUPS) for s in range(seeds))
        return pd.DataFrame([label_scores(self.labels, each.doc_labels) for each in fits])


def draw(corpus: Labelled, targets: int, number: int) -> Draw:
    """Targets from ten random groups, and 50 other posts from each of all twenty."""
    rng = np.random.default_rng(number)
    posts = [rng.permutation(np.flatnonzero(corpus.labels == g)) for g in np.unique(corpus.labels)]
    groups = rng.choice(len(posts), GROUPS, replace=False)
    rows = np.concatenate([posts[group][: targets // GROUPS] for group in groups])
    additional = np.concatenate([group[-50:] for group in posts])
    words = (corpus.counts[rows] > 0).sum(axis=0) >= TextSettings().min_df
    counts = corpus.counts[:, words]
    return Draw(counts[rows], corpus.labels[rows], counts[additional])


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    corpus = load(data, NEWSGROUPS)
    by_top_k = {}
    for number, ((name, targets), published) in enumerate(EXPANSION_TABLES.items()):
        sample = draw(corpus, targets, number)
        ours = [
            _ours(way, [sample.scores(seeds, top_k=k, expansion=way) for k in TOP_K])
            for way in ("published", "balanced")
        ]
        by_top_k[name, targets] = _beside(published, "k", TOP_K).join(ours).set_index("k")
    # The paper reduces the 1,000 documents of its last table.
    reduced = [sample.scores(seeds, svd_dims=dims) for dims in SVD_DIMS]
    return {
        "paper2-protocol": protocol(corpus, seeds),
        "paper2-top-k": pd.concat(by_top_k, names=["Table", "Targets"]),
        "paper2-svd": _beside(SVD_TABLE, "Dimensions", SVD_DIMS).join(_ours("ours", reduced)),
    }


def protocol(corpus: Labelled, seeds: int) -> pd.DataFrame:
    def purities(draws: list[Draw], **settings: Any) -> np.ndarray:
        return np.array([each.scores(seeds, **settings)["purity"].mean() for each in draws])

    rows = []
    for (name, numbers), targets in product(DRAWS.items(), SIZES):
        draws = [draw(corpus, targets, number) for number in numbers]
        plain = purities(draws)
        gains = (
            purities(draws, top_k=100, expansion=way) - plain for way in ("balanced", "published")
        )
        rows.append((name, targets, spread(plain), *map(spread, gains)))
    columns = ["Draws", "Targets", "Purity without", "Gain, balanced", "Gain, published"]
    return pd.DataFrame(rows, columns=columns)


def _beside(published: tuple[tuple[int, ...], ...], name: str, values: tuple) -> pd.DataFrame:
    entropies, purities = np.array(published) / 1000
    return pd.DataFrame({name: values, "Entropy, paper": entropies, "Purity, paper": purities})


def _ours(label: str, scores: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            f"{measure.capitalize()}, {label}": [spread(each[measure]) for each in scores]
            for measure in ("entropy", "purity")
        }
    )
