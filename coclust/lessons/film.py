"""An annealing path as a film: few enough numbers a frame to play it in a browser."""

from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.algorithms.model import AnnealingPath, Frames
from coclust.analysis.runs.mass import lift
from coclust.analysis.steps import step_table
from coclust.analysis.words.tables import top_columns
from coclust.cache import cached
from coclust.errors import InputError
from coclust.run import Run

_MOST_SHOWN = 72  # documents, and words
_MOST_COUNTED = 4000  # documents behind the blocks and the flows
_LEAD_IN = 4  # frames before the first split
_LEAST_FLOW = 0.004  # of the documents


@dataclass(frozen=True, eq=False)
class Cast:
    """The items of one side that are shown, in one order for the whole film."""

    items: np.ndarray
    memberships: np.ndarray  # frames x items x clusters
    ends_in: np.ndarray  # each item's cluster in the last frame


@dataclass(frozen=True, eq=False)
class Film:
    """It starts a little before the first split, as nothing moves until then."""

    first_frame: int  # of the path
    curve: pd.DataFrame  # a row a frame: alpha, i_out, doc_clusters, word_clusters, split
    docs: Cast
    words: Cast
    lifts: np.ndarray  # frames x documents x words: what the clusters predict, over chance
    flows: pd.DataFrame  # frame, source, target, share, and each end's rank from the top
    doc_stride: int  # the blocks and the flows count every nth document

    def frame_at(self, alpha: float) -> int:
        return int((self.curve["alpha"] - alpha).abs().argmin())


def path_of(run: Run) -> AnnealingPath:
    if run.clustering.path is None:
        raise InputError("This run has no annealing path to play.")
    return run.clustering.path


def at_end(run: Run) -> Run:
    """The run at the end of its path. The user's names stay if it is there already."""
    last = float(path_of(run).alphas[-1])
    return run if run.settings.parameters["alpha"] == last else run.at_alpha(last)


@cached(lambda run: (path_of(run),))
def film_of(run: Run) -> Film:
    return _shoot(at_end(run), path_of(run))


def _shoot(run: Run, path: AnnealingPath) -> Film:
    steps = step_table(run.clustering.steps)
    curve = steps.iloc[[(steps["alpha"] - alpha).abs().argmin() for alpha in path.alphas]]
    curve = curve[["alpha", "i_out", "doc_clusters", "word_clusters"]].reset_index(drop=True)
    started = np.flatnonzero(curve["doc_clusters"] + curve["word_clusters"] > 2)
    first = max(0, int(started.min(initial=len(curve) - 1)) - _LEAD_IN)
    curve = curve[first:].reset_index(drop=True)
    curve["split"] = curve["doc_clusters"].cummax().diff() > 0

    stride = -(-run.features.joint.shape[0] // _MOST_COUNTED)
    docs = Frames(path.docs.clusters[first:, ::stride], path.docs.shares[first:, ::stride])
    words = Frames(path.words.clusters[first:], path.words.shares[first:])
    order = _by_descent(docs.clusters[:, :, 0])
    shown = order[np.linspace(0, len(order) - 1, min(len(order), _MOST_SHOWN)).round().astype(int)]
    doc_cast = _cast(docs, shown)
    word_cast = _cast(words, _telling_words(run))

    joint = run.features.word_joint[::stride]
    lifts = np.empty((len(curve), len(shown), len(word_cast.items)), np.float32)
    for frame in range(len(curve)):
        by_doc, by_word = doc_cast.memberships[frame], word_cast.memberships[frame]
        blocks = _sparse(docs, frame, by_doc.shape[1]).T @ joint
        blocks = blocks @ _sparse(words, frame, by_word.shape[1])
        lifts[frame] = _whole(by_doc) @ lift(blocks.toarray()) @ _whole(by_word).T
    columns = _along_the_diagonal(lifts[-1], word_cast.ends_in)
    return Film(
        first,
        curve,
        Cast(shown * stride, doc_cast.memberships, doc_cast.ends_in),
        _cast(words, word_cast.items[columns]),
        lifts[:, :, columns],
        _flows(docs.clusters[:, order, 0]),
        stride,
    )


def _by_descent(labels: np.ndarray) -> np.ndarray:
    """Items by their last cluster, with the clusters that parted late side by side."""
    last = labels[-1]
    homes = np.zeros((len(labels), last.max() + 1), int)
    for cluster in np.unique(last):
        homes[:, cluster] = [np.bincount(frame).argmax() for frame in labels[:, last == cluster]]
    return np.lexsort((*labels[::-1], *homes[::-1, last]))


def _telling_words(run: Run) -> np.ndarray:
    """Each word cluster's best word, then each one's second best, and so on."""
    rounds = zip_longest(*top_columns(run, "word", _MOST_SHOWN).values())
    return np.array([word for each in rounds for word in each if word is not None][:_MOST_SHOWN])


def _along_the_diagonal(lifts: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    """Words by cluster, and clusters by the rows where they are most above chance."""
    peaks = {each: lifts[:, clusters == each].mean(axis=1) for each in np.unique(clusters)}
    places = [np.flatnonzero(peaks[each] >= 0.9 * peaks[each].max()).mean() for each in clusters]
    return np.lexsort((clusters, places))


def _cast(frames: Frames, items: np.ndarray) -> Cast:
    clusters, shares = frames.clusters[:, items], frames.shares[:, items]
    memberships = np.zeros((*clusters.shape[:2], int(frames.clusters.max()) + 1), np.float32)
    frame, item, _ = np.indices(clusters.shape)
    np.add.at(memberships, (frame, item, clusters), shares)
    return Cast(items, memberships, clusters[-1, :, 0].astype(int))


def _sparse(frames: Frames, frame: int, clusters: int) -> csr_array:
    items, few = frames.shares[frame].shape
    shares = _whole(frames.shares[frame].astype(np.float32)).ravel()
    starts = np.arange(items + 1) * few
    return csr_array((shares, frames.clusters[frame].ravel(), starts), shape=(items, clusters))


def _whole(memberships: np.ndarray) -> np.ndarray:
    """A path drops each item's weakest clusters; the others take over their share."""
    return memberships / memberships.sum(axis=1, keepdims=True)


def _flows(labels: np.ndarray) -> pd.DataFrame:
    """Documents that go from one cluster to another on the way to each frame, by strongest
    cluster. `labels` has them in display order, which ranks the clusters."""
    clusters, documents = int(labels.max()) + 1, labels.shape[1]
    ranks = []
    for frame in labels:
        sizes = np.bincount(frame, minlength=clusters)
        middles = np.bincount(frame, np.arange(documents), clusters) / np.maximum(sizes, 1)
        ranks.append(np.where(sizes > 0, middles, np.inf).argsort().argsort())
    rows = []
    for frame in range(1, len(labels)):
        pairs = labels[frame - 1].astype(int) * clusters + labels[frame]
        for pair, count in zip(*np.unique(pairs, return_counts=True), strict=True):
            source, target = divmod(int(pair), clusters)
            if source == target or count >= _LEAST_FLOW * documents:
                places = ranks[frame - 1][source], ranks[frame][target]
                rows.append((frame, source, target, count / documents, *places))
    names = ["frame", "source", "target", "share", "source_rank", "target_rank"]
    return pd.DataFrame(rows, columns=names)


def memberships_by_frame(run: Run, word: int) -> np.ndarray:
    """Frames x word clusters, for one column of the matrix."""
    words, first = path_of(run).words, film_of(run).first_frame
    alone = Frames(words.clusters[first:, [word]], words.shares[first:, [word]])
    return _cast(alone, np.array([0])).memberships[:, 0]
