"""The lines of a table of findings, and the documents that count towards each."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.algorithms.model import OTHER, Side
from coclust.analysis.base import Base, base_of
from coclust.analysis.documents.mentions import mention_table
from coclust.analysis.names import cluster_id, cluster_titles, theme_titles
from coclust.analysis.nothing import says_nothing
from coclust.cache import cached
from coclust.errors import InputError
from coclust.features.weights import indicator
from coclust.run import Run, by_clusters

THEMES, MENTIONS, WORD_CLUSTERS = COUNTINGS = "themes", "mentions", "word clusters"
NO_MENTION = "No theme mentioned"
NOTHING = -2  # in place of a theme's number: the line of those who have nothing to say

_Rows = TypeVar("_Rows", np.ndarray, pd.DataFrame)


@dataclass(frozen=True, eq=False)
class Members:
    """`lines` has a row for each column of `table`: cluster, name, title and parent.

    The largest comes first, a parent is followed by its sub-themes, and Other and Nothing to say
    are last. A filter changes neither the lines nor their order.
    """

    counting: str
    lines: pd.DataFrame
    table: csr_array  # documents x lines: 1 where the document belongs
    base: Base
    whole: "Members | None" = None  # before a report left some lines out

    @property
    def side(self) -> Side:
        return "word" if self.counting == WORD_CLUSTERS else "doc"

    @property
    def sizes(self) -> np.ndarray:
        return self.base.count(self.table)

    @property
    def shares(self) -> np.ndarray:
        return self.base.share(self.table)

    def of(self, cluster: int) -> np.ndarray:
        """For each document, whether it counts towards `cluster`."""
        belongs = self.table @ (self.lines["cluster"] == cluster).to_numpy(int) > 0
        return belongs & self.base.inside

    def tested(self, test: Callable[[csr_array], _Rows]) -> _Rows:
        """`test` gets the whole table, so that leaving a line out changes no other's marks."""
        whole = self.whole or self
        places = pd.Index(whole.lines["cluster"]).get_indexer(pd.Index(self.lines["cluster"]))
        return test(whole.table).take(places, axis=0)

    def without(self, clusters: Collection[int]) -> "Members":
        """Sub-themes go with their parent, and Nothing to say goes with Other."""
        gone = [*clusters, *[NOTHING] * (OTHER in clusters)]
        return self.only(~self.lines[["cluster", "parent"]].isin(gone).any(axis=1).to_numpy(bool))

    def only(self, kept: np.ndarray) -> "Members":
        """`kept` is true or false for each line."""
        lines = self.lines[kept].reset_index(drop=True)
        return Members(self.counting, lines, self.table[:, np.flatnonzero(kept)], self.base)


def members(run: Run, counting: str = THEMES) -> Members:
    if counting not in COUNTINGS:
        raise InputError(f"“{counting}” cannot be counted. Choose from: {', '.join(COUNTINGS)}.")
    if counting == WORD_CLUSTERS:
        return _word_members(run)
    lines = _theme_lines(run.unfiltered)
    clusters, labels = lines["cluster"].to_numpy(), run.clustering.doc_labels
    if counting == MENTIONS:
        docs, themes = mention_table(run).nonzero()
        silent = np.setdiff1d(np.arange(len(labels)), docs)
        docs, labels = np.append(docs, silent), np.append(themes, np.full(len(silent), OTHER))
        lines.loc[clusters == OTHER, ["name", "title"]] = NO_MENTION
    else:
        docs = np.arange(len(labels))
    labels = np.where((labels == OTHER) & says_nothing(run)[docs], NOTHING, labels)
    parents = pd.Series(labels).map(run.themes.parents).to_numpy(float)
    places = pd.Index(clusters).get_indexer(pd.Index(np.append(labels, parents)))
    cells = np.tile(docs, 2)[places >= 0], places[places >= 0]
    table = csr_array((np.ones(len(cells[0]), int), cells), (len(run.matrix.rows), len(lines)))
    table.data[:] = 1  # two sub-themes in one document are one mention of their parent
    found = Members(counting, lines, table, base_of(run))
    return found.only((clusters >= 0) | np.isin(clusters, labels))


def _theme_lines(run: Run) -> pd.DataFrame:
    """Named themes with no documents are there too: that nobody spoke of one is a finding."""
    themes, titles = run.themes, theme_titles(run)
    sizes = pd.Series(base_of(run).weights).groupby(run.clustering.doc_labels).sum().to_dict()
    for theme, parent in themes.parents.items():
        sizes[parent] = sizes.get(parent, 0) + sizes.get(theme, 0)

    def place(theme: int) -> tuple[float, ...]:
        top = themes.parents.get(theme, theme)
        return -sizes.get(top, 0), top, theme != top, -sizes.get(theme, 0), theme

    ordered = {theme: titles[theme] for theme in sorted(titles, key=place)}
    lines = _lines("doc", ordered | {OTHER: cluster_id("doc", OTHER), NOTHING: "Nothing to say"})
    return lines.assign(parent=lines["cluster"].map(themes.parents).astype("Int64"))


def _lines(side: Side, titles: dict[int, str]) -> pd.DataFrame:
    names = [
        title.removeprefix(cluster_id(side, cluster)).strip() if cluster >= 0 else title
        for cluster, title in titles.items()
    ]
    columns = {"cluster": np.array(list(titles), int), "name": names, "title": [*titles.values()]}
    return pd.DataFrame(columns).assign(parent=pd.array([None] * len(names), "Int64"))


def _word_members(run: Run) -> Members:
    if not run.clustering.ids("word"):
        raise InputError("This run has no word clusters.")
    titles, sizes = cluster_titles(run, "word"), drawing_on(run).sum(axis=0)
    clusters = sorted(run.clustering.ids("word"), key=lambda each: -sizes[each])
    lines = _lines("word", {cluster: titles[cluster] for cluster in clusters})
    return Members(WORD_CLUSTERS, lines, drawing_on(run)[:, clusters].astype(int), base_of(run))


@cached(by_clusters)
def drawing_on(run: Run) -> csr_array:
    """Documents x word clusters: whether its words make up more of the document than of the corpus.

    In a short answer one word is enough. A long article has some word of nearly every cluster.
    """
    assert run.clustering.word_labels is not None
    uses = csr_array(run.matrix.counts @ indicator(run.clustering.word_labels).T)
    uses.sort_indices()  # or `sum` does it, between one line and the next
    shares = uses.data / np.repeat(uses.sum(axis=1), np.diff(uses.indptr))
    above = shares > (uses.sum(axis=0) / uses.sum())[uses.indices]
    table = csr_array((above, uses.indices, uses.indptr), uses.shape)
    table.eliminate_zeros()
    return table[:, : max(run.clustering.ids("word"), default=-1) + 1]
