"""What the lessons share: their small corpora, a way to fit them, and a score."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from coclust.analysis.runs.agreement import cross_counts
from coclust.corpus.build import make_corpus
from coclust.corpus.matrix import build_matrix
from coclust.corpus.model import Corpus, Layout, ReadOptions, TermMatrix
from coclust.corpus.read.header import table_source
from coclust.corpus.samples import SAMPLES, load_sample
from coclust.features.build import build_features
from coclust.features.model import Encoded
from coclust.pipeline import fitted
from coclust.progress import ignore_step
from coclust.run import Run
from coclust.settings import Settings

TOPICS = SAMPLES["teaching"].doc_clusters

# Naming the language spares a lesson the wait for the language identifier.
_TEXT: dict[str, Any] = {"language": "en"}
# A lesson makes its point with these, whatever the defaults are.
_PINNED: dict[str, Any] = {"similarity": "words", "top_k": 0, "other": False, "equal_sizes": True}
_AS_WRITTEN = _TEXT | {"min_df": 1, "stem": False}


@dataclass(frozen=True, eq=False)
class Material:
    """A corpus and its matrix, which a lesson may alter. Fits bypass the pipeline's caches, which
    go by the corpus alone and are there for the visitors' own work."""

    corpus: Corpus
    matrix: TermMatrix
    text: Mapping[str, Any]
    encoded: Encoded | None = None

    def fit(self, **values: Any) -> Run:
        settings, matrix = Settings.of(**_PINNED | {**self.text, **values}), self.matrix
        features = build_features(
            matrix.counts, settings.features, matrix.additional, encoded=self.encoded
        )
        return fitted(self.corpus, matrix, features, settings, ignore_step)


def _material(corpus: Corpus, text: Mapping[str, Any]) -> Material:
    return Material(corpus, build_matrix(corpus, Settings.of(**text).text), text)


@cache
def teaching() -> Material:
    return _material(load_sample("teaching"), _TEXT)


def written(texts: Mapping[str, str], additional: Mapping[str, str] | None = None) -> Material:
    """Texts by name, with every word counted as it is written."""

    def source(named: Mapping[str, str]) -> Any:
        columns = [("name", list(named)), ("text", list(named.values()))]
        return table_source("lesson", columns, ReadOptions())

    layout = Layout(("text",), id_column="name")
    corpus = make_corpus(source(texts), layout, source(additional) if additional else None)
    return _material(corpus, _AS_WRITTEN)


def purity(run: Run) -> float:
    """As in `label_scores`, whose other scores would make a lesson wait for scikit-learn."""
    topics = pd.factorize(np.array(run.corpus.labels)[run.matrix.rows])[0]
    return float(cross_counts(run.clustering.doc_labels, topics).max(axis=1).sum() / len(topics))
