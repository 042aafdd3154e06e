"""How many themes? The number that a fit finds by itself, with the evidence for it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.algorithms.cluster_numbers import auto_word_clusters
from coclust.errors import InputError
from coclust.features.build import build_features
from coclust.features.model import Features, FeatureSettings
from coclust.features.weights import inverse_document_frequency, weigh
from coclust.progress import OnStep, Step, ignore_step

STARTS = 4
_MOST_SHOWN = 40  # counts in the evidence
_MOST_DOCS, _MOST_WORDS, _MOST_TOKENS = 5000, 5000, 3_000_000
_FEWEST_DOCS, _FEWEST_WORDS = 10, 4


@dataclass(frozen=True, eq=False)
class Suggestion:
    """The counts are None when the documents cluster no better than shuffled ones."""

    doc_clusters: int | None
    word_clusters: int | None
    docs: pd.DataFrame  # `clusters`, and the `overlap` of the two most alike among so many
    alike: float  # themes with a higher overlap are joined
    counts: tuple[int, ...]  # as found with this seed, and with the next few


def suggest(
    counts: csr_array,
    weighting: str = "log",
    seed: int = 0,
    on_step: OnStep = ignore_step,
    features: Features | None = None,
) -> Suggestion:
    """`features` are a run's, made from `counts`. Without them the words alone decide."""
    from coclust.algorithms.sibcc.method import count_themes, overlaps_by_count

    rng = np.random.default_rng(seed)
    sample = _manageable(counts, rng)
    features = features or build_features(counts, FeatureSettings(weighting=weighting))
    features = features.of_rows(features.speaking)

    def from_start(start: int) -> OnStep:
        return lambda step: on_step(Step("Counting the themes", start / (STARTS + 1)))

    found = tuple(count_themes(features, seed + each, from_start(each)) for each in range(STARTS))
    overlaps, alike = overlaps_by_count(features, seed, from_start(STARTS))
    shown = sorted(item for item in overlaps.items() if item[0] <= _MOST_SHOWN)
    docs = pd.DataFrame(shown, columns=["clusters", "overlap"])
    if not _beats_chance(sample, found[0], weighting, rng):
        return Suggestion(None, None, docs, alike, found)
    return Suggestion(found[0], auto_word_clusters(features, found[0]), docs, alike, found)


def _beats_chance(counts: csr_array, themes: int, weighting: str, rng: np.random.Generator) -> bool:
    """Whether so many clusters say more about the words than they do once those are shuffled."""
    from coclust.algorithms.sibcc.search import fresh_start
    from coclust.algorithms.sibcc.sequential import Items

    def information(table: csr_array) -> float:
        items = Items.of(weigh(table, weighting, inverse_document_frequency(table)))
        return fresh_start(items, min(themes, len(items)), rng).information()

    by_chance = max(information(shuffled(counts, rng)) for _ in range(2))
    # Two shuffles of one small table differ by more than two of a large one.
    return bool(information(counts) > (1.03 + 1.5 / np.sqrt(counts.nnz)) * by_chance + 1e-4)


def shuffled(counts: csr_array, rng: np.random.Generator) -> csr_array:
    """Whole counts with every token dealt anew. Lengths and word totals stay; topics go."""
    cells = counts.tocoo()
    docs, words = (np.repeat(each, cells.data.astype(int)) for each in cells.coords)
    return csr_array((np.ones(len(docs)), (docs, rng.permutation(words))), shape=counts.shape)


def _manageable(counts: csr_array, rng: np.random.Generator) -> csr_array:
    """A bounded sample of the documents in their commonest words, as whole counts."""
    rows = np.sort(rng.permutation(counts.shape[0])[:_MOST_DOCS])
    counts = counts[rows]
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    common = np.argsort(-frequency, kind="stable")[: min(_MOST_WORDS, np.count_nonzero(frequency))]
    counts = counts[:, np.sort(common)].astype(np.float64)
    counts = counts[np.diff(counts.indptr) > 0]
    if counts.shape[0] < _FEWEST_DOCS or counts.shape[1] < _FEWEST_WORDS:
        raise InputError(
            f"A suggestion needs at least {_FEWEST_DOCS} documents and {_FEWEST_WORDS} words. "
            "With fewer, try each number and read the clusters."
        )
    # Shares and other fractions are scaled up until the usual cell is a whole count.
    scale = min(max(1, 1 / np.median(counts.data)), _MOST_TOKENS / counts.sum())
    counts.data = np.maximum(np.round(counts.data * scale), 1)
    return counts
