"""Themes outside English: in one language, and in a mixture of three."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score as nmi

from benchmarks.data import answer_sets
from benchmarks.draft import code_table, drafts, labels_by_row, mentions_by_row, recovered
from coclust.analysis.nothing import fits_no_theme
from coclust.run import Run


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    sets = answer_sets(data, "languages")
    english = {"coded/hotels": answer_sets(data, "coded")["coded/hotels"]}
    topics = pd.DataFrame({name: _topics(sets[name], seeds) for name in sets if "topics" in name}).T
    topics.loc["**Mean**"] = topics.mean()
    hotels = {
        name: _hotels(table, seeds) for name, table in (english | sets).items() if "hotels" in name
    }
    return {
        "languages-topics": topics.rename_axis("Set"),
        "languages-hotels": pd.DataFrame(hotels).T.rename_axis("Set"),
    }


def _topics(table: pd.DataFrame, seeds: int) -> dict[str, float]:
    labels, count = table["label"], table["label"].nunique()

    def score(runs: list[Run]) -> float:
        return float(np.mean([nmi(labels, labels_by_row(each)) for each in runs]))

    usual = drafts(table, seeds, doc_clusters=count)
    k_means = KMeans(count, n_init=10, random_state=0).fit_predict(usual[0].features.meaning)
    return {
        "Ours": score(usual),
        "With no Other": score(drafts(table, seeds, doc_clusters=count, other=False)),
        "Words alone": score(drafts(table, 1, doc_clusters=count, similarity="words")),
        "k-means": nmi(labels[usual[0].matrix.rows], k_means),
        "By language": _by_language(usual),
    }


def _hotels(table: pd.DataFrame, seeds: int) -> dict[str, float]:
    runs, codes = drafts(table, seeds), code_table(table["label"])
    return {
        "Recovered": float(np.mean([recovered(codes, mentions_by_row(each)) for each in runs])),
        "In Other": float(np.mean([fits_no_theme(each).mean() for each in runs])),
        "By language": _by_language(runs),
    }


def _by_language(runs: list[Run]) -> float:
    """The NMI between theme and detected language."""
    if (languages := runs[0].features.languages) is None:
        return np.nan
    return float(np.mean([nmi(languages, each.clustering.doc_labels) for each in runs]))
