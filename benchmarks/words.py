"""sIBCC's word clusters against NMF's topics: do the words go together, and who uses them?"""

import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer

from coclust import Study
from coclust.algorithms.model import Clustering
from coclust.algorithms.sibcc.workers import Workers
from coclust.algorithms.word_clusters.method import word_clusters
from coclust.analysis.words.clusters import ranked_columns
from coclust.analysis.words.coherence import npmi
from coclust.analysis.words.lookup import columns_of, uses_word
from coclust.analysis.words.tables import top_columns
from coclust.progress import ignore_step
from coclust.run import Run

_TOP_WORDS = 10
# The file, and whether a constant was chosen on it.
CORPORA = {
    "State of the Union": ("", True),
    "BBC News": ("bbc_news", True),
    "arXiv": ("arxiv", True),
    "Search snippets": ("short/snippets", True),
    "Stack Overflow titles": ("short/stack", True),
    "CLINC requests": ("short/clinc", True),
    "Banking questions": ("unequal/banking", False),
    "Tweets": ("unequal/tweets", False),
    "French news": ("french_news", False),
    "Reuters R8": ("reuters_r8", False),
}


def open_study(data: Path, name: str) -> tuple[Study, int]:
    """The study, and its number of themes: the true one where there are classes."""
    if not (file := CORPORA[name][0]):
        return Study("sample:sotu"), 8
    study = Study(data / f"{file}.jsonl.gz", text="text", label="label")
    return study, len(set(study.corpus.labels or ()))


def _scores(run: Run, lists: list[np.ndarray]) -> tuple[float, float]:
    """The mean NPMI of the lists, and the mean share of documents that have a word of a list."""
    coherence = np.mean([npmi(columns_of(run), each) for each in lists])
    return float(coherence), float(np.mean([uses_word(run, *each).mean() for each in lists]))


def _ranked(run: Run, distinctive: float) -> list[np.ndarray]:
    labels = run.clustering.word_labels
    members = (np.flatnonzero(labels == cluster) for cluster in run.clustering.ids("word"))
    return [ranked_columns(run, each, distinctive)[:_TOP_WORDS] for each in members]


def _nmf_topics(run: Run) -> list[np.ndarray]:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = NMF(len(run.clustering.ids("word")), init="nndsvda", random_state=0)
        model.fit(TfidfTransformer().fit_transform(run.matrix.counts))
    return list(np.argsort(-model.components_, axis=1)[:, :_TOP_WORDS])


def _measured(run: Run, seed: int, topics: list[np.ndarray]) -> dict[str, tuple[float, float]]:
    count, docs = len(run.clustering.ids("word")), run.clustering.doc_labels
    with Workers(seed, ignore_step) as workers:
        every_word = word_clusters(run.features, docs, count, workers, loose=False)
    placed = replace(run, clustering=Clustering(docs, every_word))
    lists = {
        "Cards": list(top_columns(run, "word", _TOP_WORDS).values()),
        "NMF": topics,
        "Every word placed": _ranked(placed, 0.5),
        "Commonest": _ranked(run, 0),
        "Every word placed, commonest": _ranked(placed, 0),
    }
    return {name: _scores(run, each) for name, each in lists.items()}


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    tables: tuple[list[dict], list[dict]] = [], []
    for name, (_, tuned) in CORPORA.items():
        study, themes = open_study(data, name)
        runs = [study.fit(doc_clusters=themes, seed=seed).run for seed in range(seeds)]
        topics = _nmf_topics(runs[0])  # it starts from the SVD, so a seed changes next to nothing
        found = [_measured(each, seed, topics) for seed, each in enumerate(runs)]
        about = {"Corpus": name + " †" * tuned, "Clusters": len(runs[0].clustering.ids("word"))}
        for score, rows in enumerate(tables):
            rows.append(about | {key: np.mean([f[key][score] for f in found]) for key in found[0]})
    return {"words-coherence": pd.DataFrame(tables[0]), "words-reach": pd.DataFrame(tables[1])}
