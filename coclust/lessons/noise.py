"""Clusters in noise: the same fits on real text and on the same words dealt out at random."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import pandas as pd

from coclust.analysis.runs.agreement import adjusted_rand
from coclust.analysis.scores import information_kept
from coclust.analysis.suggestion import shuffled
from coclust.cache import cached
from coclust.lessons.material import teaching
from coclust.run import Run

REAL, SHUFFLED = "Real text", "Shuffled text"
SEEDS = 3
_CLEAR_LEAD = 0.3  # of agreement


@dataclass(frozen=True, eq=False)
class NoiseTest:
    runs: dict[str, Run]  # the first seed's, by kind of text
    evidence: pd.DataFrame  # by kind: mean information kept, and mean agreement between seeds


@cached(size=8)
def noise_test(first_seed: int, clusters: int) -> NoiseTest:
    real = teaching()
    counts = shuffled(real.matrix.counts, np.random.default_rng(first_seed))
    texts = {REAL: real, SHUFFLED: replace(real, matrix=replace(real.matrix, counts=counts))}
    runs, rows = {}, {}
    for kind, material in texts.items():
        fits = [
            material.fit(doc_clusters=clusters, word_clusters=clusters, seed=seed)
            for seed in range(first_seed, first_seed + SEEDS)
        ]
        pairs = combinations([fit.clustering.doc_labels for fit in fits], 2)
        runs[kind] = fits[0]
        rows[kind] = {
            "information_kept": np.mean([information_kept(fit) for fit in fits]),
            "agreement": np.mean([adjusted_rand(*pair) for pair in pairs]),
        }
    return NoiseTest(runs, pd.DataFrame.from_dict(rows, orient="index").rename_axis("text"))


def verdict(test: NoiseTest) -> list[str]:
    kept, agreement = test.evidence["information_kept"], test.evidence["agreement"]
    found = len(test.runs[SHUFFLED].clustering.ids("doc"))
    tells = agreement[REAL] - agreement[SHUFFLED] > _CLEAR_LEAD
    return [
        f"Pure noise gives {found} clusters too, and they keep {kept[SHUFFLED]:.0%} of the "
        f"information, against {kept[REAL]:.0%}.",
        f"{'A new seed gives it away' if tells else 'At this count a new seed hardly tells'}: "
        f"runs agree {agreement[REAL]:.2f} on real text and {agreement[SHUFFLED]:.2f} on noise.",
    ]
