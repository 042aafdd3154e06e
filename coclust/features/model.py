"""What the algorithms are given, and the settings that shape it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from coclust.features.weights import reciprocal, scale_rows
from coclust.limits import MAX_ROWS
from coclust.parameters import Checked, setting


@dataclass(frozen=True)
class FeatureSettings(Checked):
    weighting: str = setting(
        str,
        "log",
        "Weighting",
        "log and counts give every document the same mass; tfidf is the papers' weighting.",
        choices=("log", "counts", "tfidf"),
    )
    top_k: int = setting(
        int,
        0,
        "Top-k similarity",
        "Also describes each document by its k most similar related documents; 0 is off.",
        low=0,
        high=MAX_ROWS,
    )
    expansion: str = setting(
        str,
        "balanced",
        "Similarity weighting",
        "balanced keeps the similarities from swamping the words; published appends them as is.",
        choices=("balanced", "published"),
    )
    svd_dims: int = setting(
        int,
        0,
        "SVD dimensions",
        "Reduces the documents to this many dimensions before bisection; 0 is off.",
        low=0,
        high=2000,
    )


@dataclass(frozen=True, eq=False)
class Features:
    """Documents x columns. The first `n_words` columns are words; the rest are similarities."""

    joint: csr_array  # p(document, column), summing to 1, for the information methods
    vectors: csr_array | np.ndarray  # unit rows for cosine methods; dense only after SVD
    n_words: int
    similarities: csr_array | None = None  # top-k cosines, documents x related documents
    notes: tuple[str, ...] = ()

    @cached_property
    def word_joint(self) -> csr_array:
        """p(document, word) without the similarities. Each document keeps its mass."""
        if self.joint.shape[1] == self.n_words:
            return self.joint
        words = self.joint[:, : self.n_words]
        return scale_rows(words, self.joint.sum(axis=1) * reciprocal(words.sum(axis=1)))
