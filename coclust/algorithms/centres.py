"""The one rule that places a text by its meaning: each of its parts goes to the nearest centre.

A fit ends with this rule and keeps its centres. So a text gets the same themes from the fit, in a
later wave and from `assign`.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from coclust.features.expansion import centred
from coclust.features.model import Parts

_NONE = -1  # the label of what fits no theme, which `Clustering` calls OTHER
_NO_CUT = -10.0  # below every score
_CONTEXT = 0.3  # of the whole answer's vector, added to each part's: "very slow" needs its subject
_CUT_SHARE, _HIGHEST_CUT = 0.4, 0.24  # the cut, as a share of the median part's score, and at most
_MOST_OTHER = 0.3  # of the texts, however loose a corpus is
_BAND = 256  # rows, which then stay in the processor's cache
_SHRINKAGE = 0.6  # how far the members' scatter is drawn towards a sphere
FEWEST_DOCUMENTS = 40  # fewer say too little about the usual fit, so none of them is Other


@dataclass(frozen=True, eq=False)
class Centres:
    """They hold no theme ids, so no edit can outdate them."""

    origin: np.ndarray  # the mean of the corpus's vectors
    themes: np.ndarray  # a direction for each, as seen from there
    cut: float  # the least score of a part with its theme

    def scores(self, vectors: np.ndarray) -> np.ndarray:
        """Rows x centres. A score is much like a cosine."""
        # In float64, a row's scores come out the same alone as in a batch.
        origin, themes = self.origin.astype(float), self.themes.astype(float)
        bands = np.array_split(vectors, 1 + len(vectors) // _BAND)
        return np.concatenate([centred(band, origin) @ themes.T for band in bands])


class Placed(NamedTuple):
    """Themes are given as columns of `scores`, or as −1."""

    main: np.ndarray  # for each text
    parts: np.ndarray  # for each part
    scores: np.ndarray  # texts x themes; the higher, the nearer


def in_context(docs: np.ndarray, parts: Parts) -> np.ndarray:
    """Each part's unit vector, drawn a little towards that of its whole text."""
    return centred(parts.vectors + _CONTEXT * docs[parts.docs], np.zeros(1, np.float32))


def place(
    centres: Centres,
    docs: np.ndarray,
    parts: Parts | None,
    other: bool = True,
    barred: np.ndarray | None = None,
) -> Placed:
    """A text's main theme is the one nearest to the whole, among those that its parts speak of.

    If no part speaks of any, the whole text is judged as one. Without `other` it then goes to the
    nearest theme in any case. `barred` is texts x themes, true where a text must not go.
    """
    scores = centres.scores(docs)
    if barred is not None:
        scores[barred] = -np.inf
    scores[~docs.any(axis=1)] = -np.inf  # a zero vector has nothing to say
    main = _nearest(scores, centres.cut if other else _NO_CUT)
    if parts is None:
        return Placed(main, np.zeros(0, np.int32), scores)
    of_parts = centres.scores(in_context(docs, parts))
    if barred is not None:
        of_parts[barred[parts.docs]] = -np.inf
    themes = _nearest(of_parts, centres.cut)
    spoken = np.zeros((len(docs), scores.shape[1] + 1), bool)
    spoken[parts.docs, themes] = True
    among = _nearest(np.where(spoken[:, :-1], scores, -np.inf), _NO_CUT)
    return Placed(np.where(among == _NONE, main, among), themes, scores)


def centres_of(vectors: np.ndarray, themes: csr_array) -> Centres:
    """`themes` is groups x vectors.

    A member shapes its centre only if it passes the cut by the other half's centres. Otherwise it
    could lift its own score, which a later text cannot, and Other would seem to grow in each wave.
    """
    themes, fits = csr_array(themes), np.zeros(len(vectors), bool)
    first = np.random.default_rng(0).permutation(len(vectors)) % 2 == 0
    for half in (first, ~first) if len(vectors) > 1 else ():
        draft = _discriminants(vectors[half], themes[:, half])
        fits[~half] = draft.scores(vectors[~half]).max(axis=1) >= draft.cut
    sure = csr_array(themes.multiply(fits))
    has_none = sure.sum(axis=1)[:, None] == 0
    return _discriminants(vectors, csr_array(sure + themes.multiply(has_none)))


def _discriminants(vectors: np.ndarray, themes: csr_array) -> Centres:
    """Members of one theme differ in length, tone and wording.

    As in discriminant analysis, the directions in which they do count less, and the fewer the
    vectors, the less that is trusted.
    """
    origin, sizes = vectors.mean(axis=0), np.maximum(themes.sum(axis=1), 1)[:, None]
    moved = centred(vectors, origin).astype(float)
    means, dimensions = themes @ moved / sizes, moved.shape[1]
    scatter = moved.T @ moved - (means * sizes / max(themes.sum(axis=0).max(), 1)).T @ means
    sphere = _SHRINKAGE + dimensions / len(moved)
    scatter = scatter * dimensions / max(np.trace(scatter), 1e-6) + sphere * np.eye(dimensions)
    found = np.linalg.solve(scatter / (1 + sphere), means.T).T
    found /= np.sqrt(np.maximum((found * means).sum(axis=1, keepdims=True), 1e-12))
    centres = Centres(origin, found.astype(np.float32), _NO_CUT)
    return replace(centres, cut=_usual_cut(centres, vectors))


def _usual_cut(centres: Centres, vectors: np.ndarray) -> float:
    """The cut for a corpus with these texts or parts. Broad themes get a lower one."""
    if len(vectors) < FEWEST_DOCUMENTS or len(centres.themes) < 2:
        return _NO_CUT
    best = centres.scores(vectors).max(axis=1)
    return float(min(_CUT_SHARE * np.median(best), _HIGHEST_CUT, np.quantile(best, _MOST_OTHER)))


def _nearest(scores: np.ndarray, cut: float) -> np.ndarray:
    return np.where(scores.max(axis=1) >= cut, scores.argmax(axis=1), _NONE).astype(np.int32)
