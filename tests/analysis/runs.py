"""Small real runs of every shape that the Explore page must cope with."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from coclust.algorithms.model import LOOSE, OTHER, Clustering
from coclust.corpus.samples import load_sample
from coclust.pipeline import fit
from coclust.settings import Settings
from tests.store.runs import corpus_of, teaching_run

MARKUP = '<img src="x" onerror="alert(1)">'


def fitted(corpus, **values):
    return fit(corpus, Settings.of(**values))


@cache
def count_table_run(**values):
    rng = np.random.default_rng(0)
    counts = rng.poisson(0.2 + 3 * np.kron(np.eye(3), np.ones((6, 4))))
    table = pd.DataFrame(counts, columns=[MARKUP, *(f"Species {n}" for n in range(11))])
    table.insert(0, "site", [f"site {n} {MARKUP}" for n in range(18)])
    return fitted(corpus_of(table), doc_clusters=3, **values)


def subset(run, docs):
    """As a filter that keeps these documents leaves it."""
    return replace(run, passing=np.isin(np.arange(len(run.matrix.rows)), docs))


def with_gaps():
    run = teaching_run()
    labels = {"doc_labels": 2 * run.clustering.doc_labels + 1}
    labels["word_labels"] = 2 * run.clustering.word_labels + 1
    return replace(run, clustering=replace(run.clustering, **labels))


@cache
def with_other():
    """Gaps on both sides, and every seventh document and word in no cluster."""
    run = with_gaps()
    docs, words = run.clustering.doc_labels.copy(), run.clustering.word_labels.copy()
    docs[::7], words[::7] = OTHER, LOOSE
    return replace(run, clustering=Clustering(docs, words))


def one_theme():
    run = teaching_run()
    docs = np.where(run.clustering.doc_labels == 2, 2, OTHER)
    return replace(run, clustering=Clustering(docs, run.clustering.word_labels))


def tiny(**values):
    table = pd.DataFrame({"text": [f"red apple {MARKUP}", "red apple pie", "blue sky"]})
    return fitted(corpus_of(table, text_columns=("text",)), min_df=1, **values)


SHAPES = {
    "labelled": teaching_run,
    "merged": lambda: teaching_run("aibcc"),
    "merged into one": lambda: teaching_run("aibcc").cut(1, 1),
    "soft": lambda: teaching_run("ibcc"),
    "before the first split": lambda: teaching_run("ibcc").at_alpha(0.3),
    "gaps in the ids": with_gaps,
    "other and loose": with_other,
    "one theme and other": one_theme,
    "no word clusters": lambda: teaching_run("bisection"),
    "own neighbours": lambda: teaching_run(top_k=5),
    "additional documents": lambda: fitted(load_sample("teaching"), doc_clusters=6, top_k=5),
    "dates": lambda: fitted(load_sample("survey"), doc_clusters=6, phrases=True),
    "count table": count_table_run,
    "expanded count table": lambda: count_table_run(method="aibcc", top_k=3),
    "tiny": lambda: tiny(doc_clusters=2),
    "tiny, one seed a side": lambda: tiny(
        method="aibcc", doc_clusters=1, doc_seeds=1, word_seeds=1
    ),
}
