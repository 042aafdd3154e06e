"""How often the suggested number of clusters is within one of the true number."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from benchmarks.data import ELEVEN, NEWSGROUPS, load
from coclust.analysis.suggestion import shuffled, suggest

_TOPICS = (2, 3, 5, 8, 12, 20)
# The share of a document's words that come from its topic, and the largest topic over the smallest.
_PLANTINGS = {"clear": (0.5, 1), "faint": (0.2, 1), "unequal sizes": (0.35, 5)}
# Not looked at when the score's exponents were chosen.
_UNSEEN = ("French news", "re0")
_SHUFFLED_DOCS = (30, 200, 2000)


def planted(topics: int, purity: float, imbalance: float, seed: int) -> csr_array:
    """50 documents of 50 words for each topic, which has 40 words of its own; 200 are shared."""
    rng = np.random.default_rng(seed)
    sizes = np.geomspace(1, imbalance, topics)
    labels = rng.choice(topics, 50 * topics, p=sizes / sizes.sum())
    groups = np.repeat(np.arange(topics + 1), [40] * topics + [200])
    weights = rng.lognormal(0, 0.7, len(groups))
    weights /= np.bincount(groups, weights)[groups]
    own = groups == labels[:, None]
    return csr_array(
        rng.multinomial(50, weights * (purity * own + (1 - purity) * (groups == topics)))
    )


def _within_one(suggested: int | None, true: int) -> bool:
    return suggested is not None and abs(suggested - true) <= 1


def _tally(hits: list[bool]) -> str:
    return f"{sum(hits)} of {len(hits)}"


def _planted_table(seeds: int) -> pd.DataFrame:
    rows = []
    for name, planting in _PLANTINGS.items():
        found = [
            (topics, suggest(planted(topics, *planting, seed), seed=seed))
            for topics in _TOPICS
            for seed in range(seeds)
        ]
        rows.append(
            {
                "Planted topics": name,
                "Document clusters: exact": _tally([s.doc_clusters == k for k, s in found]),
                "within one": _tally([_within_one(s.doc_clusters, k) for k, s in found]),
                # The shared words are one more word cluster.
                "Word clusters: within one": _tally(
                    [_within_one(s.word_clusters, k + 1) for k, s in found]
                ),
            }
        )
    return pd.DataFrame(rows)


def _real_corpora(data: Path) -> dict[str, tuple[csr_array, int]]:
    titles = {name: name for name in (*ELEVEN, NEWSGROUPS)}
    titles |= {name: f"{name} (unseen)" for name in _UNSEEN}
    labelled = [load(data, name) for name in titles]
    return {titles[each.name]: (each.counts, each.n_classes) for each in labelled}


def _real_table(corpora: dict[str, tuple[csr_array, int]], seeds: int) -> pd.DataFrame:
    rows = []
    all_hits: list[bool] = []
    all_empty: list[bool] = []
    for name, (counts, classes) in corpora.items():
        rng = np.random.default_rng(0)
        found = [suggest(counts, seed=seed).doc_clusters for seed in range(seeds)]
        hits = [_within_one(each, classes) for each in found]
        samples = [counts[rng.permutation(counts.shape[0])[:size]] for size in _SHUFFLED_DOCS]
        empty = [suggest(shuffled(each, rng)).doc_clusters is None for each in samples]
        rows.append((name, str(classes), ", ".join(map(str, found)), _tally(hits), _tally(empty)))
        all_hits, all_empty = all_hits + hits, all_empty + empty
    rows.append(("**All**", "", "", _tally(all_hits), _tally(all_empty)))
    columns = ["Corpus", "Classes", "Suggested", "Within one", "Shuffled: “no structure”"]
    return pd.DataFrame(rows, columns=columns)


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    return {
        "suggestion-planted": _planted_table(seeds),
        "suggestion-real": _real_table(_real_corpora(data), min(seeds, 2)),
    }
