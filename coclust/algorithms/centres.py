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
_CONTEXT = 0.3  # of the whole answer's vector, added to each part's: "very slow" needs its subject
_CUT_SHARE, _HIGHEST_CUT = 0.6, 0.3  # the cut, as a share of the median part's cosine, and at most
_MOST_OTHER = 0.3  # of the texts, however loose a corpus is
FEWEST_DOCUMENTS = 40  # fewer say too little about the usual fit, so none of them is Other


@dataclass(frozen=True, eq=False)
class Centres:
    """Unit vectors, taken from `origin`. They hold no theme ids, so no edit can outdate them."""

    origin: np.ndarray  # the mean of the corpus's vectors
    themes: np.ndarray
    chatter: np.ndarray  # a part that is nearest to one of these speaks of no theme
    cut: float  # the least cosine of a part with its theme

    def cosines(self, vectors: np.ndarray) -> np.ndarray:
        """Rows x centres, the themes' first."""
        # In float64, a row's cosines come out the same alone as in a batch.
        centres = np.concatenate([self.themes, self.chatter]).astype(float)
        bands = np.array_split(vectors, 1 + len(vectors) // 10_000)
        origin = self.origin.astype(float)
        return np.concatenate([centred(band, origin) @ centres.T for band in bands])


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
    count = len(centres.themes)
    whole = centres.cosines(docs)
    if barred is not None:
        whole[:, :count][barred] = -np.inf
    whole[~docs.any(axis=1)] = -np.inf  # a zero vector has nothing to say
    scores = whole[:, :count]
    main = _nearest(whole, count, centres.cut) if other else _nearest(scores, count, -1.0)
    if parts is None:
        return Placed(main, np.zeros(0, np.int32), scores)
    cosines = centres.cosines(in_context(docs, parts))
    if barred is not None:
        cosines[:, :count][barred[parts.docs]] = -np.inf
    themes = _nearest(cosines, count, centres.cut)
    spoken = np.zeros((len(docs), count + 1), bool)
    spoken[parts.docs, themes] = True
    among = _nearest(np.where(spoken[:, :count], scores, -np.inf), count, -1.0)
    return Placed(np.where(among == _NONE, main, among), themes, scores)


def centres_of(vectors: np.ndarray, themes: csr_array, chatter: csr_array) -> Centres:
    """`themes` and `chatter` are groups x vectors."""
    origin = vectors.mean(axis=0)
    moved = centred(vectors, origin)
    found = (centred(each @ moved, np.zeros(1)).astype(np.float32) for each in (themes, chatter))
    centres = Centres(origin, next(found), next(found), -1.0)
    return replace(centres, cut=_usual_cut(centres, vectors))


def _usual_cut(centres: Centres, vectors: np.ndarray) -> float:
    """The cut for a corpus with these texts or parts. Broad themes get a lower one."""
    if len(vectors) < FEWEST_DOCUMENTS or len(centres.themes) < 2:
        return -1.0
    best = centres.cosines(vectors)[:, : len(centres.themes)].max(axis=1)
    return float(min(_CUT_SHARE * np.median(best), _HIGHEST_CUT, np.quantile(best, _MOST_OTHER)))


def _nearest(cosines: np.ndarray, themes: int, cut: float) -> np.ndarray:
    best = cosines.argmax(axis=1)
    return np.where((best < themes) & (cosines.max(axis=1) >= cut), best, _NONE).astype(np.int32)
