"""The whole matrix, binned to a size that the eye and the browser can take in."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from coclust.analysis.base import base_of
from coclust.analysis.blocks import SIMILARITY, block_order, group_titles, leanings, word_groups
from coclust.analysis.names import cluster_titles
from coclust.analysis.runs.mass import lift
from coclust.cache import cached
from coclust.features.weights import indicator
from coclust.run import Run, by_base

_FEWEST_BINS, _MOST_BINS = 40, 120
_ENTRIES_A_BIN = 12  # with fewer, chance speckles hide the blocks
_SIMILARITY_WIDTH = 0.2  # of the words' width


@dataclass(frozen=True, eq=False)
class MatrixPicture:
    """Each bin's mass over chance, in input order and sorted by cluster."""

    before: np.ndarray
    after: np.ndarray
    rows: pd.DataFrame  # cluster, title, start and stop: the bins that each cluster covers
    columns: pd.DataFrame

    def numbers(self, sorted_by_cluster: bool) -> pd.DataFrame:
        table = pd.DataFrame(self.after if sorted_by_cluster else self.before)
        if sorted_by_cluster:
            table.columns = pd.Index(_title_of_each_bin(self.columns))
            table.insert(0, "documents", _title_of_each_bin(self.rows))
        return table


def _title_of_each_bin(spans: pd.DataFrame) -> list[str]:
    return [
        f"{span.title} [{n}]" for span in spans.itertuples() for n in range(span.start, span.stop)
    ]


def _spread(widths: np.ndarray, bins: int) -> np.ndarray:
    """Cut a run of items into `bins` non-empty bins of about equal width."""
    places = np.arange(len(widths))
    ideal = ((np.cumsum(widths) - widths) / widths.sum() * bins).astype(int)
    # No bin may be skipped after a wide item, nor left over at the end.
    gapless = places + np.minimum.accumulate(ideal - places)
    return np.maximum(gapless, places - (len(widths) - bins))


def _bin_groups(
    members: dict[int, np.ndarray], widths: np.ndarray, bins: int
) -> tuple[np.ndarray, pd.DataFrame]:
    """Each item's bin, such that no bin straddles two groups, and the span of each group."""
    item_bins, spans, start = np.zeros(len(widths), int), [], 0
    for group, items in members.items():
        share = 1.0 if len(widths) <= bins else widths[items].sum() / widths.sum()
        count = int(np.clip(round(share * bins), 1, len(items)))
        item_bins[items] = start + _spread(widths[items], count)
        spans.append((group, start, start + count))
        start += count
    return item_bins, pd.DataFrame(spans, columns=["cluster", "start", "stop"])


def _draw(run: Run, docs: Sequence[int], words: Sequence[int]) -> MatrixPicture:
    base, n_words = base_of(run), run.features.n_words
    joint, labels = base.rows_of(run.features.joint), base.rows_of(run.clustering.doc_labels)
    bins = int(np.clip(np.sqrt(run.matrix.counts.nnz / _ENTRIES_A_BIN), _FEWEST_BINS, _MOST_BINS))
    # By count, rare words would fill the picture; by mass, a few common ones would.
    widths = np.sqrt(joint.sum(axis=0).astype(float)) + 1e-12
    groups = word_groups(run)
    members = {group: np.flatnonzero(groups == group) for group in words}
    if SIMILARITY in members:
        pulled = pd.Index(docs).get_indexer(leanings(run))
        members[SIMILARITY] = n_words + np.argsort(pulled, kind="stable")
        widths[n_words:] *= _SIMILARITY_WIDTH * widths[:n_words].sum() / widths[n_words:].sum()
    column_bins, columns = _bin_groups(members, widths, bins)
    heights = np.ones(len(labels))
    row_bins, rows = _bin_groups(
        {doc: np.flatnonzero(labels == doc) for doc in docs}, heights, bins
    )

    def binned(by_row: np.ndarray, by_column: np.ndarray) -> np.ndarray:
        return lift((indicator(by_row) @ joint @ indicator(by_column).T).toarray())

    before = binned(_spread(heights, row_bins.max() + 1), _spread(widths, column_bins.max() + 1))
    return MatrixPicture(before, binned(row_bins, column_bins), rows, columns)


@cached(by_base)
def _draw_in_block_order(run: Run) -> MatrixPicture:
    return _draw(run, *block_order(run))


def matrix_picture(
    run: Run, order: tuple[Sequence[int], Sequence[int]] | None = None
) -> MatrixPicture:
    drawn = _draw(run, *order) if order else _draw_in_block_order(run)
    return MatrixPicture(
        drawn.before,
        drawn.after,
        drawn.rows.assign(title=drawn.rows["cluster"].map(cluster_titles(run, "doc"))),
        drawn.columns.assign(title=drawn.columns["cluster"].map(group_titles(run))),
    )
