"""How many clusters? The numbers that keep most information and come back on other samples."""

from dataclasses import dataclass
from itertools import count

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.analysis.runs.evidence import Descent, descend, evidence_table
from coclust.errors import InputError
from coclust.features.weights import indicator, inverse_document_frequency, weigh
from coclust.progress import OnStep, Step, ignore_step

MOST_SUGGESTED = 30
SAMPLES, SAMPLE_SHARE = 5, 0.8
_SHUFFLES = 2
_MOST_DOCS, _MOST_WORDS, _MOST_GROUPED_WORDS, _MOST_TOKENS = 5000, 5000, 1500, 3_000_000
_FEWEST_DOCS, _FEWEST_WORDS = 10, 4


@dataclass(frozen=True, eq=False)
class Suggestion:
    """The counts are None when the documents cluster no better than shuffled ones."""

    doc_clusters: int | None
    word_clusters: int | None
    docs: pd.DataFrame  # an `evidence_table`, with a `score` and, by words, `shuffled`
    words: pd.DataFrame | None
    documents: int  # how many were looked at


def suggest(
    counts: csr_array,
    weighting: str = "log",
    seed: int = 0,
    on_step: OnStep = ignore_step,
    expanded: csr_array | None = None,
) -> Suggestion:
    """`expanded` has the same rows with their neighbours by meaning, as `Features.joint` does.

    The words alone still say whether there is any structure, since only they can be shuffled.
    """
    rng = np.random.default_rng(seed)
    counts, kept = _manageable(counts, rng)
    n_docs = counts.shape[0]
    # One more than can be suggested, to see what the next cluster would add.
    most = min(MOST_SUGGESTED, max(n_docs // 5, 2)) + 1
    steps, expected = count(), (SAMPLES * (1 if expanded is None else 2) + _SHUFFLES) * most

    def report() -> None:
        on_step(Step("Clustering samples of the documents", min(next(steps) / expected, 1)))

    def weighted(table: csr_array) -> csr_array:
        return weigh(table, weighting, inverse_document_frequency(table))

    def sampled(joint: csr_array) -> Descent:
        rows = rng.permutation(n_docs)[: round(SAMPLE_SHARE * n_docs)]
        return descend(joint, rows, most, rng, report)

    joint = weighted(counts)
    descents = [sampled(joint) for _ in range(SAMPLES)]
    by_chance = [sampled(weighted(shuffled(counts, rng))).information for _ in range(_SHUFFLES)]
    docs = _scored(evidence_table(descents)).assign(shuffled=np.mean(by_chance, axis=0))
    # Two shuffles of one small table differ by more than two of a large one.
    margin = 1.03 + 1.5 / np.sqrt(counts.nnz)
    docs["score"] = docs["score"].where(docs["information"] > margin * docs["shuffled"] + 1e-4)
    if docs["score"].isna().all():
        return Suggestion(None, None, docs, None, n_docs)
    if expanded is not None:
        descents = [sampled(expanded[kept]) for _ in range(SAMPLES)]
        docs = _scored(evidence_table(descents))
    doc_clusters = _best(docs)
    labels = [each.labels[doc_clusters - 1] for each in descents]
    words = _word_evidence(joint, labels, rng, on_step)
    return Suggestion(doc_clusters, _best(words), docs, words, n_docs)


def shuffled(counts: csr_array, rng: np.random.Generator) -> csr_array:
    """Whole counts with every token dealt anew. Lengths and word totals stay; topics go."""
    cells = counts.tocoo()
    docs, words = (np.repeat(each, cells.data.astype(int)) for each in cells.coords)
    return csr_array((np.ones(len(docs)), (docs, rng.permutation(words))), shape=counts.shape)


def _manageable(counts: csr_array, rng: np.random.Generator) -> tuple[csr_array, np.ndarray]:
    """A bounded sample of the documents in their commonest words, as whole counts, and its rows."""
    rows = np.sort(rng.permutation(counts.shape[0])[:_MOST_DOCS])
    counts = counts[rows]
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    common = np.argsort(-frequency, kind="stable")[: min(_MOST_WORDS, np.count_nonzero(frequency))]
    counts = counts[:, np.sort(common)].astype(np.float64)
    worded = np.diff(counts.indptr) > 0
    counts, rows = counts[worded], rows[worded]
    if counts.shape[0] < _FEWEST_DOCS or counts.shape[1] < _FEWEST_WORDS:
        raise InputError(
            f"A suggestion needs at least {_FEWEST_DOCS} documents and {_FEWEST_WORDS} words. "
            "With fewer, try each number and read the clusters."
        )
    # Shares and other fractions are scaled up until the usual cell is a whole count.
    scale = min(max(1, 1 / np.median(counts.data)), _MOST_TOKENS / counts.sum())
    counts.data = np.maximum(np.round(counts.data * scale), 1)
    return counts, rows


def _word_evidence(
    joint: csr_array, labels: list[np.ndarray], rng: np.random.Generator, on_step: OnStep
) -> pd.DataFrame:
    """The commonest words, clustered by their use in each sample's document clusters."""
    common = joint[:, np.argsort(-joint.sum(axis=0), kind="stable")[:_MOST_GROUPED_WORDS]]
    descents = []
    for each in labels:
        by_cluster = csr_array((indicator(each[each >= 0]) @ common[each >= 0]).T)
        rows = np.flatnonzero(np.diff(by_cluster.indptr))
        most = min(2 * by_cluster.shape[1] + 4, max(common.shape[1] // 3, 2)) + 1
        descents.append(
            descend(by_cluster, rows, most, rng, lambda: on_step(Step("Clustering words", 1.0)))
        )
    return _scored(evidence_table(descents))


def _scored(evidence: pd.DataFrame) -> pd.DataFrame:
    """score = stability × (information × √jump)^0.4, where jump = this merge cost / the next."""
    costs = evidence["merge_cost"].clip(lower=1e-3 * evidence["information"].max() + 1e-12)
    jump = costs / costs.shift(-1)
    worth = (evidence["information"].clip(lower=0) * np.sqrt(jump)) ** 0.4
    return evidence.assign(score=evidence["stability"].clip(lower=0) * worth)


def _best(evidence: pd.DataFrame) -> int:
    return int(evidence["clusters"][evidence["score"].idxmax()])
