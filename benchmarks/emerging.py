"""How often a subject that is new in a wave is found, and how often one is made up.

A corpus is shuffled into two waves, and some classes are struck from the first.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from coclust import pipeline
from coclust.algorithms.model import Clustering
from coclust.analysis.base import Base
from coclust.analysis.findings.emerging import new_subjects
from coclust.analysis.findings.waves import WavePair
from coclust.corpus.build import make_corpus
from coclust.corpus.model import Layout
from coclust.corpus.read import read_path
from coclust.progress import ignore_step
from coclust.run import Run
from coclust.settings import Settings

TUNED_ON = ("short/banking", "short/tweets", "short/clinc")
UNSEEN = ("short/stack", "bbc_news")
_NEW_CLASSES, _DOCUMENTS_EACH = 2, 30
_FOUND_F1 = 0.5


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    rows = [summary(name, prepared(data, name), seeds) for name in (*TUNED_ON, *UNSEEN)]
    return {"emerging": pd.DataFrame(rows)}


def prepared(data: Path, name: str) -> Run:
    """New subjects do not depend on the themes, so nothing is fitted."""
    corpus = make_corpus(read_path(data / f"{name}.jsonl.gz"), Layout(("text",), "label", "id"))
    matrix, features = pipeline.prepared(corpus, Settings.of(), ignore_step)
    clustering = Clustering(np.zeros(len(matrix.rows), int))
    return pipeline.new_run(corpus, matrix, features, Settings.of(), clustering)


def summary(name: str, whole: Run, seeds: int) -> dict[str, object]:
    scores, strays, invented = [], 0, 0
    for seed in range(2 * seeds):
        planted, found = _trial(whole, seed, _NEW_CLASSES)
        scores += [max((_f1(each, rows) for rows in found), default=0.0) for each in planted]
        strays += sum(2 * len(rows & set().union(*planted)) < len(rows) for rows in found)
        invented += len(_trial(whole, seed, 0)[1])
    return {
        "Corpus": name + " (tuned on)" * (name in TUNED_ON),
        "Found": f"{sum(score >= _FOUND_F1 for score in scores)} of {len(scores)}",
        "Mean F1": float(np.mean(scores)),
        "False subjects beside them": strays,
        f"False subjects in {2 * seeds} waves with nothing new": invented,
    }


def _trial(whole: Run, seed: int, classes: int) -> tuple[list[set[int]], list[set[int]]]:
    """The rows of each class that is new, and of each subject that was found."""
    rng, rows = np.random.default_rng(seed), whole.matrix.rows
    labels = np.array(whole.corpus.labels)[rows]
    planted = list(_planted(labels, classes, rng))
    used, now = np.ones(len(rows), bool), rng.random(len(rows)) < 1 / 3
    for docs in planted:
        used[labels == labels[docs[0]]] = False
        used[docs] = now[docs] = True
    earlier = Base(used & ~now)
    found = new_subjects(whole, WavePair("2", Base(used & now), "1", earlier, earlier))
    return [set(rows[docs].tolist()) for docs in planted], [set(each) for each in found["rows"]]


def _planted(labels: np.ndarray, classes: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    names, sizes = np.unique(labels, return_counts=True)
    for name in rng.choice(names[sizes >= _DOCUMENTS_EACH], classes, replace=False):
        yield rng.choice(np.flatnonzero(labels == name), _DOCUMENTS_EACH, replace=False)


def _f1(wanted: set[int], found: set[int]) -> float:
    return 2 * len(wanted & found) / (len(wanted) + len(found))
