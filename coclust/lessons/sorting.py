"""What co-clustering is: a table small enough to read, shuffled and then sorted by its clusters."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from coclust.analysis.blocks import block_order
from coclust.analysis.runs.mass import lift
from coclust.cache import cached
from coclust.features.weights import indicator
from coclust.lessons.material import written

_NOTES = {
    "Birthday cake": "oven flour flour sugar sugar butter",
    "Rye bread": "oven oven flour flour flour butter",
    "Apple pie": "oven sugar sugar butter butter flour",
    "Moon biscuits": "oven sugar butter butter moon",
    "Cup final": "goal goal team team coach match",
    "New manager": "coach coach coach team match",
    "Late winner": "goal goal goal match match team",
    "Star striker": "goal goal team coach star",
    "Lift-off": "rocket rocket rocket orbit orbit moon",
    "Eclipse": "moon moon moon orbit star",
    "Night sky": "star star star moon orbit",
    "Mars crew": "rocket rocket orbit star team",
}
_CLUSTERS = 3


@dataclass(frozen=True, eq=False)
class SortedTable:
    counts: pd.DataFrame  # documents x words, shuffled
    docs: pd.DataFrame  # for each row: its cluster, and its place when sorted
    words: pd.DataFrame
    blocks: list[tuple[int, int]]  # the pairs of clusters that are above chance
    captions: list[str]  # shuffled, rows sorted, columns sorted, blocks marked


@cached(size=8)
def sorted_table(seed: int) -> SortedTable:
    rng = np.random.default_rng(seed)
    material = written({str(name): _NOTES[name] for name in rng.permutation(list(_NOTES))})
    run = material.fit(method="ibcc", doc_clusters=_CLUSTERS, word_clusters=_CLUSTERS, seed=seed)
    assert run.clustering.word_labels is not None
    columns = rng.permutation(len(run.matrix.words))
    names = np.array(run.matrix.words)[columns]
    counts = pd.DataFrame(run.matrix.counts.toarray()[:, columns], run.corpus.ids, names, int)
    docs, words = run.clustering.doc_labels, run.clustering.word_labels[columns]
    doc_order, word_order = block_order(run)
    marked = lift(indicator(docs) @ counts.to_numpy() @ indicator(words).T) > 1
    inside = marked[np.ix_(docs, words)]
    held = counts.to_numpy()[inside].sum() / counts.to_numpy().sum()
    return SortedTable(
        counts,
        _places(docs, doc_order),
        _places(words, word_order),
        [(int(doc), int(word)) for doc, word in np.argwhere(marked)],
        [
            f"{len(docs)} documents, {len(words)} words, and how often each word occurs. "
            "Can you see a pattern? Press Play.",
            f"Documents that use the same words move together, into {len(doc_order)} clusters.",
            f"Words that share documents move together, into {len(word_order)} clusters.",
            f"The same counts, but {marked.sum()} blocks now hold {held:.0%} of them in "
            f"{inside.mean():.0%} of the cells. Each block is a topic.",
        ],
    )


def _places(labels: np.ndarray, order: list[int]) -> pd.DataFrame:
    ranks = np.array([order.index(label) for label in labels])
    return pd.DataFrame({"cluster": labels, "place": ranks.argsort(kind="stable").argsort()})
