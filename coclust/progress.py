"""How all long work reports its progress, and is stopped."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Step:
    """A progress event. One with `values` is also a row of the stored history.

    Annealing gives alpha, i_out and its parts: i_words_doc_clusters = I(W;D̃),
    i_docs_word_clusters = I(D;W̃) and i_clusters = I(W̃;D̃); also iterations, and the
    doc_clusters and word_clusters that are distinct so far.
    Merging gives doc_clusters, word_clusters and cost, starting with the seeds at cost 0.
    """

    stage: str  # worded for the user
    progress: float  # of the whole work, 0 to 1
    values: Mapping[str, float] = field(default_factory=dict)


# It ends the work by raising Stopped.
OnStep = Callable[[Step], None]


def ignore_step(step: Step) -> None:
    """The callback of work that nobody watches."""
