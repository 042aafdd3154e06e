"""The untouched first draft, with no count given, beside the peers with their own counts."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from benchmarks.data import answer_sets, load_corpus
from coclust import Study
from coclust.algorithms.model import OTHER
from coclust.analysis.documents.mentions import mention_table
from coclust.analysis.nothing import fits_no_theme
from coclust.analysis.scores import label_scores
from coclust.corpus.model import CLUSTERED
from coclust.corpus.text.markup import prose
from coclust.features.meaning.download import ENGLISH_MODEL
from coclust.features.meaning.vectors import sentence_vectors
from coclust.features.weights import indicator
from coclust.run import Run

TUNED_ON = ("coded/problem", "coded/ambulance", "coded/hotels")
LONG = ("arXiv",)  # the peers need every text encoded, which takes long for the larger corpora
_LEAST_SIZES = (10, 30)  # of BERTopic's clusters. It gets the better of the two on each set
_WAVES = 20


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    return {
        "draft-coded": coded_table(data, seeds),
        "draft-airline": airline_table(data, seeds),
        "draft-count": count_table(data, seeds),
        "draft-waves": waves_table(data),
    }


def coded_table(data: Path, seeds: int) -> pd.DataFrame:
    rows = {}
    for name, table in answer_sets(data, "coded").items():
        true, runs = code_table(table["label"]), drafts(table, seeds)
        found = [mentions_by_row(each) for each in runs]
        peers = _best_of_peers(
            table, lambda labels, true=true: recovered(true, indicator(labels).T.toarray() > 0)
        )
        rows[name + " †" * (name in TUNED_ON)] = {
            "Ours": np.mean([recovered(true, each) for each in found]),
            **{peer: score for peer, (score, _) in peers.items()},
            "Codes": str(true.shape[1]),
            "Our themes": _counts(runs),
            "In Other": f"{np.mean([fits_no_theme(each).mean() for each in runs]):.0%}",
            "Mentions an answer": f"{np.mean([each[:, :-1].sum(axis=1) for each in found]):.1f}",
            "Coders’": f"{true.sum(axis=1).mean():.1f}",
        }
    return _with_mean(rows)


def airline_table(data: Path, seeds: int) -> pd.DataFrame:
    table, rows = answer_sets(data, "complaints")["complaints/airline"], {}
    for name, count in (("Nine, as typed", 9), ("Found", None)):
        runs = drafts(table, seeds, doc_clusters=count)
        labels = [labels_by_row(each) for each in runs]
        largest = np.mean([np.bincount(each[each >= 0]).max() / len(each) for each in labels])
        rows[name] = {
            "Themes": _counts(runs),
            "NMI": np.mean([_nmi(table, each) for each in labels]),
            "Largest theme": f"{largest:.0%}",
        }
    return pd.DataFrame(rows).T.rename_axis("Count")


def single_label_sets(data: Path) -> dict[str, pd.DataFrame]:
    sets: dict[str, pd.DataFrame] = {}
    for folder in ("complaints", "short", "unequal", "off_topic"):
        sets |= answer_sets(data, folder)
    for name in LONG:
        corpus = load_corpus(data, name)
        sets[name] = pd.DataFrame({"text": corpus.texts, "label": corpus.labels})
    return sets


def count_table(data: Path, seeds: int) -> pd.DataFrame:
    rows = {}
    for name, table in single_label_sets(data).items():
        runs = drafts(table, seeds)
        peers = _best_of_peers(table, lambda labels, table=table: _nmi(table, labels))
        rows[name] = {
            "Ours": np.mean([_nmi(table, labels_by_row(each)) for each in runs]),
            **{peer: score for peer, (score, _) in peers.items()},
            "Classes": str(len(set(table["label"]) - {""})),
            "Our themes": _counts(runs),
            **{f"{peer}’s": str(count) for peer, (_, count) in peers.items()},
        }
    return _with_mean(rows)


def waves_table(data: Path) -> pd.DataFrame:
    """A random half of a survey is added to the other half as a wave. Nothing has changed."""
    rows = {}
    for name in TUNED_ON:
        texts, alarms, moved = answer_sets(data, "coded")[name]["text"], 0, 0
        for seed in range(_WAVES):
            first, second = np.array_split(texts.sample(frac=1, random_state=seed).to_numpy(), 2)
            study = Study(first.tolist()).fit()
            before = study.documents()["mentions"]
            study.add(second.tolist(), name="second")
            alarms += bool(study.changes()["mark"].any())
            moved += int((study.documents()["mentions"][: len(before)] != before).sum())
        rows[name] = {
            "Tries with a marked change": f"{alarms} of {_WAVES}",
            "Earlier rows whose mentions changed": f"{moved:,} of {_WAVES * len(first):,}",
        }
    return pd.DataFrame(rows).T.rename_axis("Set")


def recovered(true: np.ndarray, found: np.ndarray) -> float:
    """Match themes to codes one to one, and average each pair's F1 by the code's size.

    Both tables have a row for each answer. A code that gets no theme scores 0.
    """
    sizes = true.sum(axis=0)
    f1 = 2 * (true.T.astype(int) @ found) / (sizes[:, None] + found.sum(axis=0))
    weighed = f1 * sizes[:, None] / sizes.sum()
    return float(weighed[linear_sum_assignment(weighed, maximize=True)].sum())


def code_table(labels: pd.Series) -> np.ndarray:
    codes = sorted(set(labels.explode().dropna()))
    return np.array([np.isin(codes, each) for each in labels])


def mentions_by_row(run: Run) -> np.ndarray:
    """The rows that give no answer, or have nothing to say, are one more theme."""
    mentioned = mention_table(run).toarray()
    found = np.zeros((len(run.corpus.ids), mentioned.shape[1] + 1), bool)
    found[run.matrix.rows, :-1] = mentioned
    found[:, -1] = (np.array(run.matrix.status) != CLUSTERED) & ~found.any(axis=1)
    return found


def labels_by_row(run: Run) -> np.ndarray:
    labels = np.full(len(run.corpus.ids), OTHER)
    labels[run.matrix.rows] = run.clustering.doc_labels
    return labels


@cache
def peer_labels(texts: tuple[str, ...]) -> dict[str, list[np.ndarray]]:
    """On the vectors of our model: each peer's clusters, with its outliers apart and placed."""
    from bertopic import BERTopic
    from bertopic.dimensionality import BaseDimensionalityReduction
    from evoc import EVoC
    from umap import UMAP

    vectors = sentence_vectors([prose(text) for text in texts], ENGLISH_MODEL).copy()
    umap = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=0)
    reduced, as_given = umap.fit_transform(vectors), BaseDimensionalityReduction()
    topics = (
        BERTopic(language=None, umap_model=as_given, min_topic_size=size).fit(list(texts), reduced)
        for size in _LEAST_SIZES
    )
    found = {
        "BERTopic": [np.array(model.topics_) for model in topics],
        "EVoC": [EVoC(random_state=0).fit_predict(vectors)],
    }

    def placed(labels: np.ndarray) -> np.ndarray:
        centres = indicator(labels)[: max(labels.max() + 1, 1)] @ vectors
        nearest = (vectors @ centres.T / np.linalg.norm(centres, axis=1)).argmax(axis=1)
        return np.where(labels == OTHER, nearest, labels)

    return {peer: [*each, *map(placed, each)] for peer, each in found.items()}


def _best_of_peers(
    table: pd.DataFrame, score: Callable[..., float]
) -> dict[str, tuple[float, int]]:
    """Each peer's best score, and the number of clusters with which it got that."""
    return {
        peer: max((score(labels), int(labels.max()) + 1) for labels in each)
        for peer, each in peer_labels(tuple(table["text"])).items()
    }


def drafts(table: pd.DataFrame, seeds: int, **settings: Any) -> list[Run]:
    study = Study(table[["text"]], text="text", **settings)
    return [study.fit(seed=seed).run for seed in range(seeds)]


def _nmi(table: pd.DataFrame, labels: np.ndarray) -> float:
    return label_scores(table["label"], labels)["nmi"]


def _counts(runs: list[Run]) -> str:
    counts = sorted({len(each.clustering.ids("doc")) for each in runs})
    return f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])


def _with_mean(rows: dict[str, dict[str, Any]]) -> pd.DataFrame:
    table = pd.DataFrame(rows).T.rename_axis("Set")
    scores = table[["Ours", "BERTopic", "EVoC"]].astype(float).mean()
    table.loc["**Mean**"] = scores.reindex(table.columns).astype(object).fillna("")
    return table
