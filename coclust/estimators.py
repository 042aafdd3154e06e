"""scikit-learn adapters. Each takes non-negative counts, documents x words, sparse or dense."""

import warnings
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from coclust.algorithms.assign import affinities, assign, profiles
from coclust.errors import InputError
from coclust.features.build import build_features
from coclust.features.model import FeatureSettings
from coclust.features.weights import inverse_document_frequency, weigh
from coclust.methods import (
    ALPHA,
    EQUAL_SIZES,
    GAMMA,
    INVERSE_BETA,
    METHODS,
    REFINE_SEEDS,
    RESPLIT,
)

Counts = int | tuple[int, int | None]
Seed = int | np.random.RandomState | None
_COUNT = 8  # as in scikit-learn's KMeans


class _Coclustering(ClusterMixin, BaseEstimator):
    """What the estimators share.

    Parameters
    ----------
    n_clusters : document clusters, or (document clusters, word clusters).
    weighting : "log", "counts" or "tfidf".
    top_k : how many of the most similar documents also describe each one; 0 is off.
    random_state : an integer gives the result of the same seed in the dashboard.

    Attributes
    ----------
    row_labels_, labels_ : each document's cluster, or −1 for an empty row.
    column_labels_ : each word's cluster, or −1 for an empty column.
    profiles_ : smoothed log p(word | cluster), over the columns that are not empty.
    clustering_ : the method's whole result, with its steps, over the same rows and columns.
    """

    _method: ClassVar[str]

    def __init__(
        self,
        n_clusters: Counts = _COUNT,
        *,
        weighting: str = FeatureSettings.weighting,
        top_k: int = 0,
        random_state: Seed = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.weighting = weighting
        self.top_k = top_k
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None, additional: Any = None) -> Self:
        """`y` is ignored. `additional` holds the counts of related documents, for `top_k`."""
        settings = FeatureSettings(weighting=self.weighting, top_k=self.top_k)
        values = self.get_params() | self._cluster_counts()
        counts = self._counts(X, reset=True)
        rows, columns = counts.sum(axis=1) > 0, counts.sum(axis=0) > 0
        if not rows.any():
            raise InputError("There is nothing to cluster: every count is zero.")
        counts = counts[rows][:, columns]
        if additional is not None:
            additional = self._counts(additional)[:, columns]
        features = build_features(counts, settings, additional)
        self.clustering_ = METHODS[self._method].fit(
            features, self._seed(), place_all=True, **values
        )
        for note in (*features.notes, *self.clustering_.notes):
            warnings.warn(note, stacklevel=2)

        self.row_labels_ = self.labels_ = _placed(self.clustering_.doc_labels, rows)
        self.column_labels_ = _placed(self.clustering_.word_labels, columns)
        self.profiles_ = profiles(features.word_joint, self.clustering_.doc_labels)
        self._overall = profiles(features.word_joint, np.zeros(counts.shape[0], int))
        self._columns, self._weighting = columns, settings.weighting
        self._idf = inverse_document_frequency(counts)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Each row's closest document cluster, or −1 if it has no known word."""
        return assign(self._weights(X), self.profiles_, np.bincount(self.clustering_.doc_labels))

    def score(self, X: Any, y: Any = None) -> float:
        """How much better, in nats a word, the closest cluster predicts a row than the corpus."""
        weights = self._weights(X)
        found = np.unique(self.clustering_.doc_labels)
        closest = affinities(weights, self.profiles_[found]).max(axis=1)
        return float(np.mean(closest - affinities(weights, self._overall)[:, 0]))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        return tags

    def _counts(self, X: Any, reset: bool = False) -> csr_array:
        try:
            checked = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=reset)
            check_non_negative(checked, type(self).__name__)
        except ValueError as error:
            raise InputError(str(error)) from error
        counts = csr_array(checked, copy=True)
        counts.sum_duplicates()
        return counts

    def _weights(self, X: Any) -> csr_array:
        check_is_fitted(self, "profiles_")
        return weigh(self._counts(X)[:, self._columns], self._weighting, self._idf)

    def _cluster_counts(self) -> dict[str, Any]:
        asked: Any = self.n_clusters
        pair = asked if isinstance(asked, tuple | list | np.ndarray) else (asked, None)
        if len(pair) != 2:
            raise InputError(f"n_clusters must be one number or a pair, not {asked}.")
        return {"doc_clusters": pair[0], "word_clusters": pair[1]}

    def _seed(self) -> int:
        rng = check_random_state(self.random_state)
        if isinstance(self.random_state, Integral):
            return int(self.random_state)
        return int(rng.randint(2**31 - 1))


class SIBCC(_Coclustering):
    """Sequential Information Bottleneck co-clustering, the default method.

    It places every row and column. `equal_sizes=True` goes by information alone.
    """

    _method = "sibcc"

    def __init__(
        self,
        n_clusters: Counts = _COUNT,
        *,
        equal_sizes: bool = EQUAL_SIZES.default,
        weighting: str = FeatureSettings.weighting,
        top_k: int = 0,
        random_state: Seed = 0,
    ) -> None:
        super().__init__(n_clusters, weighting=weighting, top_k=top_k, random_state=random_state)
        self.equal_sizes = equal_sizes


class ITCC(_Coclustering):
    """Information-theoretic co-clustering, seeded by bisection."""

    _method = "itcc"


class IBCC(_Coclustering):
    """IBCC, annealed up to `alpha`. `resplit=False` gives the published method."""

    _method = "ibcc"

    def __init__(
        self,
        n_clusters: Counts = _COUNT,
        *,
        alpha: float = ALPHA.default,
        resplit: bool = RESPLIT.default,
        weighting: str = FeatureSettings.weighting,
        top_k: int = 0,
        random_state: Seed = 0,
    ) -> None:
        super().__init__(n_clusters, weighting=weighting, top_k=top_k, random_state=random_state)
        self.alpha = alpha
        self.resplit = resplit


class AIBCC(_Coclustering):
    """Agglomerative IBCC. It finds its own number of word clusters unless given a pair."""

    _method = "aibcc"

    def __init__(
        self,
        n_clusters: Counts = _COUNT,
        *,
        gamma: float = GAMMA.default,
        inverse_beta: float = INVERSE_BETA.default,
        doc_seeds: int | None = None,
        word_seeds: int | None = None,
        refine_seeds: bool = REFINE_SEEDS.default,
        weighting: str = FeatureSettings.weighting,
        top_k: int = 0,
        random_state: Seed = 0,
    ) -> None:
        super().__init__(n_clusters, weighting=weighting, top_k=top_k, random_state=random_state)
        self.gamma = gamma
        self.inverse_beta = inverse_beta
        self.doc_seeds = doc_seeds
        self.word_seeds = word_seeds
        self.refine_seeds = refine_seeds


def _placed(labels: np.ndarray | None, present: np.ndarray) -> np.ndarray:
    everywhere = np.full(len(present), -1, np.int32)
    assert labels is not None
    everywhere[present] = labels
    return everywhere
