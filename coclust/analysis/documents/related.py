"""The related documents behind a run's similarity columns."""

import numpy as np
import pandas as pd
from scipy.sparse import csc_array

from coclust.algorithms.model import OTHER
from coclust.cache import cached
from coclust.run import Run, by_clusters


@cached(by_clusters)
def _by_related(run: Run) -> csc_array:
    assert run.features.similarities is not None
    return run.features.similarities.tocsc()


def related_text(run: Run, related: int) -> str:
    """An additional document or, without any, a neighbour in the corpus. A row gives its name."""
    corpus, rows = run.corpus, run.matrix.additional_rows
    if rows is not None:
        return corpus.additional_texts[rows[related]]
    return (corpus.texts or corpus.ids)[run.matrix.rows[related]]


def pulled_by(run: Run, doc: int, count: int = 3) -> pd.DataFrame:
    """The related documents most like `doc`.

    `cluster` is where most of a related document's similarity to the other documents lies, and so
    where it pulls; −1 if it resembles no other. A neighbour by meaning gives its own theme.
    """
    assert run.features.similarities is not None
    row, labels = run.features.similarities[[doc]], run.clustering.doc_labels
    own_corpus = run.matrix.additional is None
    places = np.argsort(-row.data, kind="stable")
    found = []
    for place in places[(row.indices[places] != doc) | (not own_corpus)][:count]:
        related = int(row.indices[place])
        column = _by_related(run)[:, [related]]
        others = (column.indices != doc) & (labels[column.indices] != OTHER)
        votes = np.bincount(labels[column.indices[others]], column.data[others])
        cluster = int(votes.argmax()) if len(votes) else OTHER
        if own_corpus and run.features.meaning is not None:
            cluster = int(labels[related])
        found.append((related_text(run, related), float(row.data[place]), cluster))
    return pd.DataFrame(found, columns=["text", "similarity", "cluster"])
