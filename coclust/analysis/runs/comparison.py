"""Two runs side by side: what was set differently, how far they agree, and what moved."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from coclust.algorithms.model import OTHER
from coclust.analysis.describe_settings import describe_value
from coclust.analysis.names import cluster_titles
from coclust.analysis.runs.agreement import adjusted_rand
from coclust.analysis.scores import label_scores
from coclust.corpus.model import Corpus, RowFilter, Source
from coclust.errors import InputError
from coclust.messages import counted
from coclust.run import Run
from coclust.settings import PARAMETERS


@dataclass(frozen=True, eq=False)
class Comparison:
    """Runs A and B, and the rows of each one's matrix that hold the documents they share."""

    a: Run
    b: Run
    rows_a: np.ndarray
    rows_b: np.ndarray

    @cached_property
    def labels(self) -> tuple[np.ndarray, np.ndarray]:
        return self.a.clustering.doc_labels[self.rows_a], self.b.clustering.doc_labels[self.rows_b]

    @cached_property
    def flows(self) -> pd.DataFrame:
        """The `documents` that go from each cluster of A to each of B, the most first.

        Clusters are `matched` one to one, so that as many documents as possible stay. Other
        matches only Other.
        """
        from scipy.optimize import linear_sum_assignment

        pairs, sizes = np.unique(np.column_stack(self.labels), axis=0, return_counts=True)
        a, b = pairs.T
        real = (a >= 0) & (b >= 0)
        table = np.zeros((a.max() + 2, b.max() + 2))  # as an index, Other is the last line
        table[a[real], b[real]] = sizes[real]
        matched = np.zeros(table.shape, bool)
        matched[linear_sum_assignment(table[:-1, :-1], maximize=True)] = True
        matched[OTHER, OTHER] = True
        flows = pd.DataFrame(
            {
                "cluster_a": a,
                "cluster_b": b,
                "title_a": pd.Series(a).map(cluster_titles(self.a, "doc")),
                "title_b": pd.Series(b).map(cluster_titles(self.b, "doc")),
                "documents": sizes,
                "matched": matched[a, b],
            }
        )
        return flows.sort_values("documents", ascending=False, kind="stable", ignore_index=True)

    def agreement(self) -> dict[str, float]:
        """The share of documents that `stay`, `ari` and `nmi`, and `word_ari` if there is one."""
        # Other counts as one more group on each side.
        scores = label_scores(*(labels + 1 for labels in self.labels))
        stay = self.flows.loc[self.flows["matched"], "documents"].sum() / len(self.rows_a)
        agreement = {"stay": float(stay), "ari": scores["ari"], "nmi": scores["nmi"]}
        words_a, words_b = self.a.clustering.word_labels, self.b.clustering.word_labels
        if words_a is not None and words_b is not None:
            in_a, in_b = shared_places(self.a.matrix.terms, self.b.matrix.terms)
            if len(in_a):
                agreement["word_ari"] = adjusted_rand(words_a[in_a], words_b[in_b])
        return agreement

    def moved_documents(self) -> pd.DataFrame:
        """The documents whose cluster in B is not the match of their cluster in A."""
        corpus, (a, b) = self.a.corpus, self.labels
        shared = pd.DataFrame(
            {"row": self.a.matrix.rows[self.rows_a], "cluster_a": a, "cluster_b": b}
        )
        moves = self.flows[~self.flows["matched"]].drop(columns=["documents", "matched"])
        moved = moves.merge(shared, on=["cluster_a", "cluster_b"])
        rows = moved.pop("row").tolist()
        for name, cells in (("id", corpus.ids), ("label", corpus.labels), ("text", corpus.texts)):
            if cells is not None:
                moved[name] = [cells[row] for row in rows]
        return moved


def compare(a: Run, b: Run) -> Comparison:
    """Compare on the documents that both runs clustered. InputError says why there are none."""
    same_file = a.corpus.fingerprint == b.corpus.fingerprint or _same(
        a.corpus.source, b.corpus.source
    )
    cut_up = a.corpus.layout.passage_words or b.corpus.layout.passage_words
    if a.corpus.fingerprint == b.corpus.fingerprint or (same_file and not cut_up):
        _, rows_a, rows_b = np.intersect1d(a.matrix.rows, b.matrix.rows, return_indices=True)
    else:
        rows_a, rows_b = shared_places(_texts(a), _texts(b))
    # Unrelated files can share a few stock answers; another version of a file shares most texts.
    if not same_file and 2 * len(rows_a) <= min(len(a.matrix.rows), len(b.matrix.rows)):
        raise InputError(
            f"These runs are of different corpora (“{a.corpus.title}” and “{b.corpus.title}”), "
            "so their clusters cannot be compared. Choose two runs of one corpus."
        )
    if not len(rows_a):
        raise InputError(
            "These runs share no document: they clustered different rows, or cut the texts into "
            "different passages."
        )
    return Comparison(a, b, rows_a, rows_b)


def differing_settings(a: Run, b: Run) -> pd.DataFrame:
    """A row for each `setting` that is not the same in `a` and `b`; "–" where a method lacks it."""
    in_a, in_b = _described(a), _described(b)
    for label, source_a, source_b in (
        ("Contents", a.corpus.source, b.corpus.source),
        ("Additional contents", a.corpus.additional_source, b.corpus.additional_source),
    ):
        if source_a and source_b and not _same(source_a, source_b):
            in_a[label], in_b[label] = _versions(source_a, source_b)
    rows = [
        (label, in_a.get(label, "–"), in_b.get(label, "–"))
        for label in in_a | in_b
        if in_a.get(label) != in_b.get(label)
    ]
    return pd.DataFrame(rows, columns=["setting", "a", "b"])


def _described(run: Run) -> dict[str, str]:
    values = run.settings.flat().items()
    settings = {PARAMETERS[name].label: describe_value(name, value) for name, value in values}
    made = {"Themes": "my own" if run.themes.origin else "as fitted", "Release": run.release}
    return made | settings | _described_input(run.corpus)


def _described_input(corpus: Corpus) -> dict[str, str]:
    def rows(chosen: RowFilter | None) -> str:
        return f"{chosen.column}: {', '.join(chosen.values)}" if chosen else "none"

    layout, additional = corpus.layout, corpus.additional_source
    return {
        "Corpus": corpus.title,
        "Text columns": ", ".join(layout.text_columns) or "none",
        "Label column": layout.label_column or "none",
        "Passage length": str(layout.passage_words or "whole texts"),
        "Row filter": rows(layout.keep),
        "Additional rows": rows(layout.additional),
        "Additional file": additional.name if additional else "none",
    }


def _versions(a: Source, b: Source) -> tuple[str, str]:
    """How two versions of a table differ, even if they have one name and size."""
    rows_a, rows_b = (list(each.table.itertuples(index=False, name=None)) for each in (a, b))
    shared = len(shared_places(rows_a, rows_b)[0])
    if shared == len(rows_a) == len(rows_b):
        return counted(shared, "row"), "the same rows, in another order or with other counts"
    return (
        f"{counted(len(rows_a), 'row')}, {len(rows_a) - shared:,} not in B",
        f"{counted(len(rows_b), 'row')}, {len(rows_b) - shared:,} not in A",
    )


def _same(a: Source, b: Source) -> bool:
    if a.words != b.words or not a.table.equals(b.table):
        return False
    return a.counts is None or not (a.counts != b.counts).nnz


def _texts(run: Run) -> list[str]:
    texts = run.corpus.texts
    return [texts[row] for row in run.matrix.rows] if texts else []


def shared_places(a: Sequence[Hashable], b: Sequence[Hashable]) -> tuple[np.ndarray, np.ndarray]:
    """The places in `a` and in `b` of the items in both. Repeats pair off in order."""

    def places(items: Sequence[Hashable]) -> dict[Any, int]:
        seen: Counter[Hashable] = Counter()
        found = {}
        for place, item in enumerate(items):
            seen[item] += 1
            found[item, seen[item]] = place
        return found

    in_b = places(b)
    pairs = [(place, in_b[item]) for item, place in places(a).items() if item in in_b]
    found = np.array(pairs, np.int64).reshape(-1, 2)
    return found[:, 0], found[:, 1]
