"""What the algorithms are given, and the settings that shape it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from coclust.features.expansion import centred
from coclust.features.repeats import thinned
from coclust.features.tone.scoring import ToneReading
from coclust.features.weights import reciprocal, scale_rows
from coclust.limits import MAX_ROWS
from coclust.parameters import Checked, setting

_MANY = 0.45  # the share of the answers that have several parts
_UNRELATED = 0.2  # the mean cosine of successive parts; a news item's sentences have about 0.5
_DOCUMENTS_COMPARED = 8000


@dataclass(frozen=True)
class FeatureSettings(Checked):
    weighting: str = setting(
        str,
        "log",
        "Weighting",
        "log and counts give every document the same mass; tfidf is the papers' weighting.",
        choices=("log", "counts", "tfidf"),
    )
    top_k: int | None = setting(
        int,
        None,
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
    similarity: str = setting(
        str,
        "auto",
        "Similarity",
        "Finds similar documents by their meaning or by their words; auto goes by meaning for "
        "short texts, or few.",
        choices=("auto", "meaning", "words"),
    )
    model: str = setting(
        str,
        "",
        "Language model",
        "The sentence encoder for similarity by meaning: a name on Hugging Face, or a folder.",
    )
    tone: bool = setting(
        bool, False, "Tone", "Tells praise from complaint, for each mention. It moves no document."
    )


@dataclass(frozen=True, eq=False)
class Parts:
    """The sentences and clauses of those documents that have several, in order."""

    docs: np.ndarray
    spans: np.ndarray  # parts x 2: where each starts and ends in its text
    vectors: np.ndarray
    counts: csr_array  # in the documents' words; a row may be empty

    def of_rows(self, rows: np.ndarray, n_docs: int) -> "Parts":
        places = np.full(n_docs, -1)
        places[rows] = np.arange(len(rows))
        docs = places[self.docs]
        kept = np.argsort(docs, kind="stable")[np.count_nonzero(docs < 0) :]
        return Parts(docs[kept], self.spans[kept], self.vectors[kept], self.counts[kept])

    def are_mixed(self, wholes: np.ndarray) -> bool:
        """Whether many of the documents have parts, and those differ in subject.

        `wholes` are the documents' vectors, which tell the repeats. Those count little.
        """
        rows = thinned(None, wholes)[:_DOCUMENTS_COMPARED]
        sample = self.of_rows(rows, len(wholes))
        vectors, successive = sample.vectors, sample.docs[1:] == sample.docs[:-1]
        if len(np.unique(sample.docs)) < _MANY * len(rows) or not successive.any():
            return False
        moved = centred(vectors, vectors.mean(axis=0))
        return bool((moved[1:] * moved[:-1]).sum(axis=1)[successive].mean() < _UNRELATED)


@dataclass(frozen=True, eq=False)
class Encoded:
    """What a sentence encoder made of a corpus, as unit vectors."""

    model: str
    docs: np.ndarray
    additional: np.ndarray | None = None
    parts: Parts | None = None


@dataclass(frozen=True, eq=False)
class Features:
    """Documents x columns. The first `n_words` columns are words; the rest are similarities."""

    joint: csr_array  # p(document, column), summing to 1, for the information methods
    vectors: csr_array | np.ndarray  # unit rows for cosine methods; dense only after SVD
    n_words: int
    similarities: csr_array | None = None  # top-k cosines, documents x related documents
    notes: tuple[str, ...] = ()
    meaning: np.ndarray | None = None  # each document's sentence vector, of length 1
    model: str = ""  # the encoder that made them
    parts: Parts | None = None
    additional_meaning: np.ndarray | None = None
    languages: np.ndarray | None = None  # a number for each document, if there are several
    tone: ToneReading | None = None  # if it was asked for; no method reads it

    @property
    def top_k(self) -> int:
        """The most similar documents that any document is described by; 0 when that is off."""
        if self.similarities is None:
            return 0
        return int(np.diff(self.similarities.indptr).max(initial=0))

    @cached_property
    def speaking(self) -> np.ndarray:
        """False for a document with nothing to say, which has no words and a zero vector."""
        return np.diff(self.joint.indptr) > 0

    @cached_property
    def is_mixed(self) -> bool:
        """Whether the answers often speak of several things."""
        if self.parts is None or self.meaning is None or self.additional_meaning is not None:
            return False
        return self.parts.are_mixed(self.meaning)

    def of_rows(self, rows: np.ndarray) -> "Features":
        """Some documents only, by index or by mask. The columns stay as they are."""
        n_docs = self.joint.shape[0]
        rows = np.arange(n_docs)[rows]
        joint = self.joint[rows]
        return replace(
            self,
            joint=joint / joint.sum(),
            vectors=self.vectors[rows],
            similarities=None if self.similarities is None else self.similarities[rows],
            meaning=None if self.meaning is None else self.meaning[rows],
            languages=None if self.languages is None else self.languages[rows],
            parts=self.parts and self.parts.of_rows(rows, n_docs),
            tone=None,
        )

    @cached_property
    def word_joint(self) -> csr_array:
        """p(document, word) without the similarities. Each document keeps its mass."""
        if self.joint.shape[1] == self.n_words:
            return self.joint
        words = self.joint[:, : self.n_words]
        return scale_rows(words, self.joint.sum(axis=1) * reciprocal(words.sum(axis=1)))
