"""What every algorithm reports and returns."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from coclust.algorithms.centres import Centres
from coclust.progress import Step

Side = Literal["doc", "word"]

# The labels of what belongs to no cluster. As an index, −1 is a table's last row, and that is
# where `indicator` sums them.
OTHER = -1  # a document that fits no theme
LOOSE = -1  # a word that belongs nowhere


@dataclass(frozen=True, eq=False)
class Frames:
    """One side's memberships along an annealing path.

    Only each item's strongest few clusters are kept, strongest first, to bound the memory.
    """

    clusters: np.ndarray  # frames x items x few, uint16
    shares: np.ndarray  # frames x items x few, float16

    def labels(self, frame: int) -> np.ndarray:
        """An item with no share in any cluster took no part."""
        return np.where(
            self.shares[frame, :, 0] > 0, self.clusters[frame, :, 0].astype(np.int32), OTHER
        )

    def memberships(self, frame: int) -> np.ndarray:
        """Items x clusters. Rows sum to 1, less the weak clusters that were not kept."""
        dense = np.zeros((self.clusters.shape[1], self.clusters[frame].max() + 1), np.float32)
        items = np.arange(len(dense))[:, None]
        np.add.at(dense, (items, self.clusters[frame]), self.shares[frame])
        return dense


@dataclass(frozen=True, eq=False)
class AnnealingPath:
    """The solution at every hundredth of α. A cluster keeps its id from frame to frame.

    Clusters that have not split yet count as one, so early frames use only some of the ids,
    and before the first split every item is in cluster 0.
    """

    alphas: np.ndarray
    docs: Frames
    words: Frames
    doc_clusters: int = 0  # as asked for; a frame with fewer gets a note
    word_clusters: int = 0

    def frame_at(self, alpha: float) -> int:
        return int(np.abs(self.alphas - alpha).argmin())


@dataclass(frozen=True, eq=False)
class MergeTree:
    """Seed clusters and every merge of them, in order, down to one cluster a side."""

    doc_seeds: np.ndarray  # each document's seed cluster, or OTHER if it took no part
    word_seeds: np.ndarray
    merges_docs: np.ndarray  # for each merge: True for document clusters, False for word clusters
    pairs: np.ndarray  # merges x 2: the seed id that lives on, and the seed id that joins it
    costs: np.ndarray
    doc_limit: int = 0  # the seeds asked for; there are fewer when documents are identical
    word_limit: int = 0


@dataclass(frozen=True, eq=False)
class Clustering:
    """Labels count from 0, may have gaps, and may be OTHER or LOOSE.

    Similarity columns get no word label.
    """

    doc_labels: np.ndarray
    word_labels: np.ndarray | None = None
    steps: tuple[Step, ...] = ()
    doc_memberships: np.ndarray | None = None  # documents x clusters, from soft methods
    word_memberships: np.ndarray | None = None
    path: AnnealingPath | None = None
    tree: MergeTree | None = None
    notes: tuple[str, ...] = ()  # for the user, such as why there are fewer clusters than asked
    centres: Centres | None = None  # what sIBCC placed the documents by, if it went by meaning

    def labels(self, side: Side) -> np.ndarray | None:
        return self.doc_labels if side == "doc" else self.word_labels

    def among(self, present: np.ndarray) -> "Clustering":
        """For all documents, if only the `present` ones were clustered. The rest are in none."""

        def padded(values: np.ndarray, filler: int, axis: int = 0) -> np.ndarray:
            places = np.maximum(np.cumsum(present) - 1, 0)
            whole = np.take(values, places, axis)
            np.moveaxis(whole, axis, 0)[~present] = filler
            return whole

        path, tree, memberships = self.path, self.tree, self.doc_memberships
        if path:
            frames = Frames(padded(path.docs.clusters, 0, 1), padded(path.docs.shares, 0, 1))
            path = replace(path, docs=frames)
        return replace(
            self,
            doc_labels=padded(self.doc_labels, OTHER),
            doc_memberships=None if memberships is None else padded(memberships, 0),
            path=path,
            tree=tree and replace(tree, doc_seeds=padded(tree.doc_seeds, OTHER)),
        )

    def ids(self, side: Side) -> list[int]:
        """The clusters that have members, in order. OTHER and LOOSE are not clusters."""
        labels = self.labels(side)
        return [] if labels is None else np.unique(labels[labels >= 0]).tolist()
