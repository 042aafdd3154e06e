"""The base: the documents that count. Every size, share, mean and test is taken from it.

A filter changes the base and nothing else, so documents and words keep their places in the run.
A size or a count is a plain number of documents. A share or a mean is weighted, if the study has
survey weights. A test counts independent units.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

import numpy as np
from scipy.sparse import csr_array

from coclust.analysis.findings import chance
from coclust.cache import cached
from coclust.corpus.model import Corpus
from coclust.corpus.repeats import independent_units
from coclust.corpus.survey_weights import read_weights
from coclust.features.weights import scale_rows
from coclust.run import Run

Rows = TypeVar("Rows", np.ndarray, csr_array)
Table: TypeAlias = np.ndarray | csr_array


@dataclass(frozen=True, eq=False)
class Base:
    """Every array and table here has a row for each of the run's documents."""

    inside: np.ndarray  # whether the document counts
    survey_weights: np.ndarray | None = None
    corpus: Corpus | None = None  # which knows the documents that are not independent
    corpus_rows: np.ndarray | None = None

    @property
    def size(self) -> int:
        return int(self.inside.sum())

    @property
    def is_weighted(self) -> bool:
        return self.survey_weights is not None

    @cached_property
    def weights(self) -> np.ndarray:
        """Each document's weight: 0 outside the base, and 1 inside one with no survey weights."""
        return self.inside * (1 if self.survey_weights is None else self.survey_weights)

    def where(self, chosen: np.ndarray) -> "Base":
        """A part of this base, such as one wave."""
        return replace(self, inside=self.inside & chosen)

    def count(self, table: Table) -> np.ndarray:
        """The sum of each column over the base. For a column of true and false, its size."""
        return table.T @ self.inside.astype(int)

    def weighted(self, table: Table) -> np.ndarray:
        return table.T @ self.weights

    def share(self, table: Table) -> Any:
        return self.weighted(table) / (self.weights.sum() or 1)

    def crossed(self, lines: csr_array, columns: Table, weighted: bool = False) -> np.ndarray:
        """Lines x columns: the sum of each column over the documents of each line."""
        factors = self.weights if weighted else self.inside.astype(int)
        sums = csr_array(lines * factors[:, None]).T @ columns
        return sums if isinstance(sums, np.ndarray) else sums.toarray()

    def sizes(self, labels: np.ndarray) -> dict[int, int]:
        """How many documents have each label. A label that none has is left out."""
        found, sizes = np.unique(labels[self.inside], return_counts=True)
        return dict(zip(found.tolist(), sizes.tolist(), strict=True))

    def users(self, counts: csr_array) -> np.ndarray:
        """How many documents use each word."""
        return np.bincount(self.rows_of(counts).indices, minlength=counts.shape[1])

    def rows_of(self, table: Rows) -> Rows:
        return table if self.inside.all() else table[self.inside]

    def mass(self, joint: csr_array) -> csr_array:
        """p(document, column) within the base."""
        if self.inside.all():
            return joint
        return scale_rows(joint, self.inside / self.count(joint).sum())

    @cached_property
    def units(self) -> np.ndarray:
        """A number for each document, shared by one respondent's, and by the copies of a text."""
        units = independent_units(self.corpus) if self.corpus else None
        return np.arange(len(self.inside)) if units is None else units[self.corpus_rows]

    @cached_property
    def unit_count(self) -> int:
        return len(np.unique(self.units[self.inside]))

    @cached_property
    def unit_weights(self) -> np.ndarray:
        """Each document's weight in a test, in which a unit counts once however long it is."""
        return self.weights / np.maximum(np.bincount(self.units, self.inside)[self.units], 1)

    @property
    def effective_size(self) -> float:
        """The number of independent, unweighted respondents that the base is worth."""
        return chance.effective_size(np.bincount(self.units, self.unit_weights))

    def compare(self, lines: Table, groups: Table) -> tuple[np.ndarray, np.ndarray]:
        """Whether each line is commoner in each group than in the rest of the base.

        Both are documents x columns, and any value but 0 is a yes: a line may be a word's counts.
        Gives two tables of lines x groups: the sign of the difference, and its p-value.
        """
        lines, groups = _yes_or_no(lines), _yes_or_no(groups)
        inside, size = self.crossed(lines, groups, weighted=True), self.weighted(lines)[:, None]
        base, total = self.weighted(groups), self.weights.sum()
        signs = np.sign(inside * float(total) - size * base.astype(float)).astype(int)
        if not self.is_weighted and self.unit_count == self.size:
            return signs, chance.exact_p(inside, size, base, total)
        p = np.ones(signs.shape)
        for place, group in enumerate(groups.T.tocsr()):
            difference, found = chance.compare_shares(lines, self._sides(group.toarray() > 0))
            # One long text can tip the shares that are shown against what most units say.
            p[:, place] = np.where(np.sign(difference) == signs[:, place], found, 1.0)
        return signs, p

    def marks(self, lines: Table, groups: Table) -> np.ndarray:
        """For each cell of `compare`: 1 above chance, −1 below, and 0 if it may be chance."""
        signs, p = self.compare(lines, groups)
        return signs * chance.discoveries(p)

    def means(self, lines: Table, values: np.ndarray) -> np.ndarray:
        """Each line's mean over the documents whose value is not NaN."""
        known = self.where(~np.isnan(values))
        with np.errstate(invalid="ignore"):
            return lines.T @ (known.weights * np.nan_to_num(values)) / known.weighted(lines)

    def mean_marks(self, lines: Table, values: np.ndarray) -> np.ndarray:
        """For each line: 1 if its mean is above the rest's beyond chance, −1 if below, else 0."""
        known, lines = self.where(~np.isnan(values)), _yes_or_no(lines)
        tested = [
            chance.compare_means(np.nan_to_num(values), known._sides(line.toarray() > 0))
            for line in lines.T.tocsr()
        ]
        differences, p = np.reshape(tested, (-1, 2)).T
        shown = np.nan_to_num(self.means(lines, values) - self.means(self.inside, values))
        return np.sign(shown).astype(int) * chance.discoveries(
            np.where(differences * shown > 0, p, 1.0)
        )

    def _sides(self, chosen: np.ndarray) -> tuple[csr_array, csr_array]:
        """Units x documents: the weights of the chosen documents, and those of the rest."""

        def side(docs: np.ndarray) -> csr_array:
            cells = self.unit_weights[docs], (self.units[docs], docs)
            return csr_array(cells, (self.units.max() + 1, len(chosen)))

        counting = self.unit_weights > 0
        return side(np.flatnonzero(counting & chosen)), side(np.flatnonzero(counting & ~chosen))


def _yes_or_no(table: Table) -> csr_array:
    return csr_array((table[:, None] if table.ndim == 1 else table) != 0).astype(int)


def base_of(run: Run) -> Base:
    rows, weights = run.matrix.rows, _survey_weights(run.corpus)
    inside = np.ones(len(rows), bool) if run.passing is None else run.passing
    return Base(inside, None if weights is None else weights[rows], run.corpus, rows)


@cached()
def _survey_weights(corpus: Corpus) -> np.ndarray | None:
    column = corpus.layout.weight_column
    return np.nan_to_num(read_weights(corpus.table[column])) if column else None
