"""Short, unequal, off-topic and mixed answers: Study's defaults beside k-means and BERTopic."""

from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import KMeans

from benchmarks.data import answer_sets
from coclust import Study
from coclust.algorithms.model import OTHER
from coclust.analysis.documents.mentions import mention_table
from coclust.analysis.runs.agreement import cross_counts
from coclust.analysis.scores import label_scores
from coclust.features.weights import indicator
from coclust.run import Run

Scores = dict[str, dict[str, float]]  # table -> column -> score


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    scorers = {
        "short": _balanced,
        "unequal": _unequal,
        "off_topic": _off_topic,
        "mentions": _mentions,
        "reviews": _mentions,
    }
    rows: dict[str, dict[str, dict[str, float]]] = {}
    for folder, scorer in scorers.items():
        for name, table in answer_sets(data, folder).items():
            for title, scores in scorer(_Set(table, seeds)).items():
                rows.setdefault(title, {})[name] = scores
    tables = {title: pd.DataFrame(each).T.rename_axis("Set") for title, each in rows.items()}
    for title, table in tables.items():
        if title != "short-mentions":
            table.loc["**Mean**"] = table.mean()
    return tables


class _Set:
    """Every method is scored on the rows that have a word to cluster by."""

    def __init__(self, table: pd.DataFrame, seeds: int) -> None:
        self.table, self.seeds = table, seeds
        self.classes = sorted(set(table["label"].explode().dropna()) - {""})
        self.study = Study(table[["text"]], text="text")

    def runs(self, **settings: Any) -> list[Run]:
        defaults = {"doc_clusters": len(self.classes), "similarity": "auto", "other": True}
        chosen: dict[str, Any] = defaults | settings
        return [self.study.fit(seed=seed, **chosen).run for seed in range(self.seeds)]

    def labellings(self) -> tuple[np.ndarray, dict[str, list[np.ndarray]]]:
        """The true classes, and each method's labels with every document placed."""
        ours = self.runs(other=False)
        vectors, count = ours[0].features.meaning, len(self.classes)
        assert vectors is not None
        topics = self.bertopic(ours[0])
        centres = indicator(topics)[: topics.max() + 1] @ vectors
        nearest = (vectors @ centres.T / np.linalg.norm(centres, axis=1)).argmax(axis=1)
        return pd.factorize(self.table["label"].iloc[ours[0].matrix.rows])[0], {
            "Ours": _labels(ours),
            "Words alone": _labels(self.runs(other=False, similarity="words"), ours[0]),
            "k-means": [KMeans(count, n_init=10, random_state=0).fit_predict(vectors)],
            "BERTopic": [np.where(topics == OTHER, nearest, topics)],
        }

    def bertopic(self, run: Run) -> np.ndarray:
        """Its default UMAP, seeded, and HDBSCAN. It counts its outliers as one more topic."""
        from bertopic import BERTopic
        from umap import UMAP

        umap = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=0)
        texts = self.table["text"].iloc[run.matrix.rows].tolist()
        model = BERTopic(language=None, umap_model=umap)
        model.fit(texts, run.features.meaning)
        model.reduce_topics(texts, len(self.classes) + (OTHER in model.topics_))
        return np.array(model.topics_)


def _labels(runs: list[Run], like: Run | None = None) -> list[np.ndarray]:
    """For the rows of `like`. Those that a run left out are one more cluster."""
    rows = (like or runs[0]).matrix.rows
    by_row = (pd.Series(each.clustering.doc_labels, each.matrix.rows) for each in runs)
    return [each.reindex(rows, fill_value=OTHER - 1).to_numpy() for each in by_row]


def _means(score: Any, true: np.ndarray, found: dict[str, list[np.ndarray]]) -> dict[str, float]:
    return {
        method: float(np.mean([score(true, labels) for labels in each]))
        for method, each in found.items()
    }


def accuracy(true: np.ndarray, found: np.ndarray) -> float:
    return label_scores(true, found)["accuracy"]


def share_error(true: np.ndarray, found: np.ndarray) -> float:
    """The share of a pie chart that is in the wrong slice, once themes are matched to classes."""
    table = cross_counts(true, found) / len(true)
    classes, themes = linear_sum_assignment(table, maximize=True)
    return 1 - float(np.minimum(table.sum(axis=1)[classes], table.sum(axis=0)[themes]).sum())


def _balanced(answers: _Set) -> Scores:
    true, found = answers.labellings()
    stays = [accuracy(*pair) for pair in combinations(found["Ours"], 2)]
    own = {
        "Ours: stay": float(np.mean(stays)) if stays else np.nan,
        "Ours: in Other": float(np.mean(np.array(_labels(answers.runs())) == OTHER)),
    }
    return {"short-nmi": _means(lambda *pair: label_scores(*pair)["nmi"], true, found) | own}


def _unequal(answers: _Set) -> Scores:
    true, found = answers.labellings()
    return {
        "short-accuracy": _means(accuracy, true, found),
        "short-share-error": _means(share_error, true, found),
    }


def _f1(true: np.ndarray, found: np.ndarray) -> float:
    return float(2 * (true & found).sum() / (true.sum() + found.sum()))


def _off_topic(answers: _Set) -> Scores:
    """A stray without a word to cluster by counts as missed, for every method."""
    ours = answers.runs()

    def score(strays: np.ndarray, labels: np.ndarray) -> float:
        return _f1(strays, np.isin(np.arange(len(strays)), ours[0].matrix.rows[labels == OTHER]))

    found = {
        "Ours": _labels(ours),
        "Words alone": _labels(answers.runs(similarity="words"), ours[0]),
        "BERTopic": [answers.bertopic(ours[0])],
    }
    return {"short-other": _means(score, (answers.table["label"] == "").to_numpy(), found)}


def _mentions(answers: _Set) -> Scores:
    true = np.array([np.isin(answers.classes, each) for each in answers.table["label"]])

    def score(run: Run) -> float:
        mentioned = mention_table(run).toarray()
        found = np.zeros_like(true)
        found[run.matrix.rows, : mentioned.shape[1]] = mentioned
        return _f1(true, found[:, linear_sum_assignment(true.T.astype(int) @ found, True)[1]])

    by_method = {"Ours": answers.runs(), "Words alone": answers.runs(similarity="words")}
    return {
        "short-mentions": {
            method: float(np.mean([score(each) for each in runs]))
            for method, runs in by_method.items()
        }
    }
