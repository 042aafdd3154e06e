"""Tables 2 to 5 of "Information Bottleneck Co-clustering", and the effect of each departure."""

import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.data import load
from benchmarks.tables import spread
from coclust.analysis.scores import label_scores
from coclust.corpus.newsgroups import SUBSETS
from coclust.features.build import build_features
from coclust.features.model import FeatureSettings
from coclust.methods import METHODS

# The published figures, in the order of SUBSETS. The paper ran no IBCC on the two largest sets.
PRECISION = {
    "IBCC": (None, None, 0.785, 0.876, 0.848, 0.907),
    "aIBCC": (0.806, 0.819, 0.802, 0.904, 0.876, 0.869),
    "ITCC": (0.759, 0.767, 0.759, 0.883, 0.797, 0.806),
    "CLUTO": (0.689, 0.707, 0.695, 0.815, 0.728, 0.763),
    "IBCC without continuation": (None, None, 0.756, 0.825, 0.809, 0.853),
}
AIBCC_MINUTES = (80.36, 78.49, 25.37, 23.12, 22.08, 22.81)
ITCC_MINUTES = (829.97, 834.58, 304.76, 281.39, 257.53, 241.49)
SEED_COUNTS = ((48, 16), (48, 16), (32, 8), (32, 8), (32, 8), (32, 8))  # words, documents
WORD_CLUSTERS = (16, 16, 15, 13, 12, 11)
PRECISION_BY_SEED_COUNTS = {
    (64, 8): 0.904,
    (32, 8): 0.904,
    (16, 8): 0.904,
    (8, 8): 0.821,
    (16, 16): 0.911,
    (32, 16): 0.911,
    (32, 32): 0.916,
    (64, 32): 0.916,
}

PUBLISHED_AIBCC: dict[str, Any] = {"gamma": 1.0, "refine_seeds": False}
DEPARTURE_SETS = ("rec vs talk", "comp vs sci")
DEPARTURES: tuple[tuple[str, dict[str, Any]], ...] = (
    ("ibcc", {"weighting": "tfidf"}),
    ("ibcc", {"resplit": False}),
    ("ibcc-fixed", {"spread_start": False}),
    ("aibcc", {"weighting": "tfidf"}),
    ("aibcc", {"gamma": 1.0}),
    ("aibcc", {"refine_seeds": False}),
)


@dataclass(frozen=True)
class Fits:
    """One figure for each seed."""

    purities: tuple[float, ...]
    word_clusters: tuple[int, ...]
    seconds: tuple[float, ...]


@cache
def fits(
    data: Path, name: str, method: str, seeds: int, weighting: str = "log", **values: Any
) -> Fits:
    """IBCC and ITCC get as many word clusters as in the paper."""
    corpus = load(data, name)
    if method != "aibcc":
        values["word_clusters"] = WORD_CLUSTERS[[*SUBSETS].index(name)] if method == "itcc" else 32
    features = build_features(corpus.counts, FeatureSettings(weighting=weighting))
    rows = []
    for seed in range(seeds):
        started = time.process_time()
        found = METHODS[method].fit(features, seed, doc_clusters=corpus.n_classes, **values)
        seconds = time.process_time() - started
        words = 0 if found.word_labels is None else len(set(found.word_labels))
        rows.append((label_scores(corpus.labels, found.doc_labels)["purity"], words, seconds))
    return Fits(*zip(*rows, strict=True))


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    return {
        "paper1-table2": precision(data, seeds),
        "paper1-table3": times(data, seeds),
        "paper1-table4": word_clusters(data, seeds),
        "paper1-table5": seed_counts(data, seeds),
        "departures": departures(data, seeds),
    }


def precision(data: Path, seeds: int) -> pd.DataFrame:
    methods = ("ibcc", "aibcc", "itcc", "bisection", "ibcc-fixed")
    cells = {
        label: [
            "–"
            if figure is None
            else f"{spread(fits(data, name, method, seeds).purities)} ({figure})"
            for name, figure in zip(SUBSETS, published, strict=True)
        ]
        for (label, published), method in zip(PRECISION.items(), methods, strict=True)
    }
    return pd.DataFrame(cells, pd.Index([*SUBSETS], name="Set"))


def times(data: Path, seeds: int) -> pd.DataFrame:
    rows = []
    for name, aibcc, itcc in zip(SUBSETS, AIBCC_MINUTES, ITCC_MINUTES, strict=True):
        ours = [np.median(fits(data, name, each, seeds).seconds) for each in ("aibcc", "itcc")]
        paper = f"{aibcc:.0f} / {itcc:.0f}", f"{aibcc / itcc:.2f}"
        rows.append((name, *paper, f"{ours[0]:.1f} / {ours[1]:.1f}", f"{ours[0] / ours[1]:.2f}"))
    columns = ["Set", "Paper, minutes", "Paper's ratio", "Ours, CPU seconds", "Our ratio"]
    return pd.DataFrame(rows, columns=columns)


def word_clusters(data: Path, seeds: int) -> pd.DataFrame:
    rows = []
    for name, (words, docs), figure in zip(SUBSETS, SEED_COUNTS, WORD_CLUSTERS, strict=True):
        same = fits(data, name, "aibcc", seeds, word_seeds=words, doc_seeds=docs, **PUBLISHED_AIBCC)
        ours = (spread(each.word_clusters, 1) for each in (same, fits(data, name, "aibcc", seeds)))
        rows.append((name, len(SUBSETS[name]), f"{words} x {docs}", figure, *ours))
    columns = ["Set", "Document clusters", "Paper's seeds", "Paper", "Ours, its seeds and γ = 1"]
    return pd.DataFrame(rows, columns=[*columns, "Ours, defaults"])


def seed_counts(data: Path, seeds: int) -> pd.DataFrame:
    rows = []
    for (words, docs), figure in PRECISION_BY_SEED_COUNTS.items():
        ours = fits(data, "rec vs talk", "aibcc", seeds, word_seeds=words, doc_seeds=docs, gamma=1)
        rows.append((words, docs, figure, spread(ours.purities)))
    columns = ["Word seeds", "Document seeds", "Paper", f"Ours, {seeds} seeds"]
    return pd.DataFrame(rows, columns=columns)


def departures(data: Path, seeds: int) -> pd.DataFrame:
    rows = []
    for method, published in DEPARTURES:
        # The published continuation takes several times as long as anything else.
        runs = min(seeds, 2) if "resplit" in published else seeds
        setting = ", ".join(f"`{name}={value!r}`" for name, value in published.items())
        for name in DEPARTURE_SETS:
            both = fits(data, name, method, seeds), fits(data, name, method, runs, **published)
            words = " / ".join(f"{np.mean(each.word_clusters):.0f}" for each in both)
            seconds = " / ".join(f"{np.median(each.seconds):.1f}" for each in both)
            purities = (spread(each.purities) for each in both)
            rows.append((METHODS[method].label, setting, name, *purities, words, seconds))
    columns = ["Method", "Published setting", "Set", "Purity, default", "Purity, published"]
    return pd.DataFrame(rows, columns=[*columns, "Word clusters", "CPU seconds"])
