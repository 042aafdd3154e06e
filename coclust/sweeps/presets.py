"""The papers' experiments, as sweeps of any corpus."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from coclust.features.build import MAX_SIMILARITIES
from coclust.limits import MAX_WORDS
from coclust.methods import DOC_SEEDS, METHODS, WORD_SEEDS
from coclust.settings import Settings
from coclust.sweeps.grid import SEEDS, Sweep, parse_values

if TYPE_CHECKING:  # pandas is too slow to import for --help
    from coclust.corpus.model import Corpus

# The settings that undo our departures from the papers.
AS_PUBLISHED = {
    "weighting": "tfidf",
    "similarity": "words",
    "expansion": "published",
    "resplit": False,
    "spread_start": False,
    "gamma": 1.0,
    "refine_seeds": False,
}
_WORDS_ALONE: dict[str, Any] = {"similarity": "words", "top_k": 0, "svd_dims": 0}
DOC_CLUSTERS = 8  # unless the user gives a count: an experiment compares fits of one size
_MUCH_TEXT = 500_000  # characters: slow to count the words of, and sure to have enough


@dataclass(frozen=True)
class Sizes:
    """What a preset scales its values to."""

    doc_clusters: int
    docs: int
    words: int
    related: int  # the documents that top-k chooses from

    @classmethod
    def of(cls, corpus: "Corpus", fixed: Mapping[str, Any]) -> "Sizes":
        from coclust.pipeline import term_matrix

        settings = Settings.of(**{**fixed, "method": "bisection"})
        docs, words = corpus.left_out.count(""), MAX_WORDS
        if sum(map(len, corpus.texts or ())) < _MUCH_TEXT:
            docs, words = term_matrix(corpus, settings.text).counts.shape
        related = len(corpus.additional_texts) or docs - 1
        return cls(settings.parameters["doc_clusters"], docs, words, related)

    @property
    def seed_clusters(self) -> dict[str, Any]:
        """Paper 1 starts from 8 × 32 seed clusters for 4 classes; more classes get more."""
        clusters = max(self.doc_clusters, 4)
        most = int(WORD_SEEDS.high) // 2
        return {"doc_seeds": 2 * clusters, "word_seeds": min(8 * clusters, most)}


@dataclass(frozen=True)
class Preset:
    """`values` gives the settings that the experiment sets: a tuple is an axis."""

    name: str
    title: str
    question: str
    measures: tuple[str, str]
    values: Callable[[Sizes], dict[str, Any]]
    match_itcc: bool = False

    def sweep(
        self, corpus: "Corpus", fixed: Mapping[str, Any], seeds: int = SEEDS.default
    ) -> Sweep:
        """The experiment on `corpus`, with `fixed` for whatever it leaves open."""
        fixed = {**fixed, "doc_clusters": fixed.get("doc_clusters") or DOC_CLUSTERS}
        values = self.values(Sizes.of(corpus, fixed))
        axes = {name: each for name, each in values.items() if isinstance(each, tuple)}
        chosen = {name: each for name, each in {**fixed, **values}.items() if name not in axes}
        return Sweep(chosen, axes, seeds, self.match_itcc)


def _ibcc(sizes: Sizes) -> dict[str, Any]:
    return _WORDS_ALONE | {"method": "ibcc", "word_clusters": min(32, (sizes.words + 1) // 2)}


def _cold_starts(sizes: Sizes) -> dict[str, Any]:
    alphas = parse_values("alpha", "0.5:0.95:0.05, 0.99")
    return _ibcc(sizes) | {"method": ("ibcc", "ibcc-fixed"), "alpha": alphas, "spread_start": False}


def _iterations(sizes: Sizes) -> dict[str, Any]:
    """The published continuation, as ours moves on after a few updates, at rest or not."""
    return _ibcc(sizes) | {"alpha": parse_values("alpha", "0.5:0.99:0.01"), "resplit": False}


def _word_counts(sizes: Sizes) -> dict[str, Any]:
    counts = tuple(each for each in (2, 4, 8, 16, 32, 64) if each <= sizes.words)
    return _ibcc(sizes) | {"word_clusters": counts}


def _aibcc(sizes: Sizes) -> dict[str, Any]:
    return _WORDS_ALONE | {"method": "aibcc", "word_clusters": None, **sizes.seed_clusters}


def _seed_grid(sizes: Sizes, docs: tuple[int, ...], words: tuple[float, ...]) -> dict[str, Any]:
    """Multiples of the usual seed counts."""
    usual, most = sizes.seed_clusters, int(DOC_SEEDS.high)
    return _aibcc(sizes) | {
        "word_seeds": tuple(int(usual["word_seeds"] * each) for each in words),
        "doc_seeds": tuple(sorted({min(usual["doc_seeds"] * each, most) for each in docs})),
    }


def _top_k(sizes: Sizes) -> dict[str, Any]:
    most = min(1000, sizes.related, MAX_SIMILARITIES // sizes.docs)
    tenths = tuple(sorted({most * each // 10 for each in range(11)}))
    return _WORDS_ALONE | {"method": "bisection", "top_k": tenths}


def _svd(sizes: Sizes) -> dict[str, Any]:
    rank = min(sizes.docs, sizes.words)
    dims = tuple(each for each in (0, 5, 10, 50, *range(100, 1000, 100)) if each < rank)
    return _WORDS_ALONE | {"method": "bisection", "svd_dims": dims}


EVERY_METHOD = Preset(
    "methods",
    "Every method",
    "Which method suits this corpus, and how much does the seed matter?",
    ("nmi", "seconds"),
    lambda sizes: {"method": tuple(METHODS)},
)
EXPERIMENTS = {
    each.name: each
    for each in (
        Preset(
            "figure-6",
            "Annealing or a cold start (Figure 6)",
            "Does annealing up to an α give better clusters than starting there at random?",
            ("purity", "i_out"),
            _cold_starts,
        ),
        Preset(
            "figure-4",
            "Iterations against α (Figure 4)",
            "At which α does IBCC need the most updates to settle?",
            ("iterations", "i_out"),
            _iterations,
        ),
        Preset(
            "figure-5",
            "Number of word clusters (Figure 5)",
            "Do more word clusters give IBCC better document clusters?",
            ("purity", "stability"),
            _word_counts,
        ),
        Preset(
            "figure-7",
            "γ (Figure 7)",
            "Does it matter whether aIBCC merges documents or words sooner?",
            ("purity", "found_word_clusters"),
            lambda sizes: (
                _aibcc(sizes) | {"gamma": (0.01, 0.1, 0.3, 0.5, 1.0, 2.0, 3.0, 10.0, 100.0)}
            ),
        ),
        Preset(
            "table-2",
            "The paper's five methods (Table 2)",
            "How do IBCC, with and without annealing, and aIBCC fare against ITCC and bisection?",
            ("purity", "stability"),
            lambda sizes: (
                _ibcc(sizes)
                | sizes.seed_clusters
                | {"spread_start": False}
                | {"method": ("ibcc", "ibcc-fixed", "aibcc", "itcc", "bisection")}
            ),
            match_itcc=True,
        ),
        Preset(
            "table-3",
            "Running time (Table 3)",
            "Is aIBCC faster than ITCC, seeding included, for the same numbers of clusters?",
            ("seconds", "purity"),
            lambda sizes: _aibcc(sizes) | {"method": ("aibcc", "itcc")},
            match_itcc=True,
        ),
        Preset(
            "table-4",
            "aIBCC's word clusters (Table 4)",
            "How many word clusters are left when aIBCC reaches the chosen document clusters?",
            ("found_word_clusters", "purity"),
            lambda sizes: _seed_grid(sizes, (1,), (1, 1.5, 2)),
        ),
        Preset(
            "table-5",
            "Seed clusters (Table 5)",
            "Does aIBCC depend on how many clusters it starts from?",
            ("purity", "stability"),
            lambda sizes: _seed_grid(sizes, (1, 2, 4), (0.25, 0.5, 1, 2)),
        ),
        Preset(
            "top-k",
            "Top-k similarity (paper 2, Tables I–IV)",
            "Do similarities to related documents help bisection? At 0 there are none.",
            ("purity", "entropy"),
            _top_k,
        ),
        Preset(
            "svd",
            "SVD dimensions (paper 2, Table V)",
            "Does reducing the dimensions help bisection? At 0 there is no SVD.",
            ("purity", "entropy"),
            _svd,
        ),
    )
}
PRESETS = {EVERY_METHOD.name: EVERY_METHOD} | EXPERIMENTS
