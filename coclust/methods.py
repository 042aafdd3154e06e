"""The one table of methods. Forms, command-line options and contract tests come from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from coclust.algorithms.model import Clustering
from coclust.errors import InputError
from coclust.features.model import Features
from coclust.limits import MAX_DOC_CLUSTERS, MAX_WORD_CLUSTERS
from coclust.parameters import Parameter
from coclust.progress import OnStep, Step, ignore_step

DOC_CLUSTERS = Parameter(
    "doc_clusters",
    "Document clusters",
    "How many themes to make. Left empty, their number is found.",
    int,
    None,
    low=1,
    high=MAX_DOC_CLUSTERS,
)
WORD_CLUSTERS = Parameter(
    "word_clusters",
    "Word clusters",
    "How many groups of words to find.",
    int,
    None,
    low=1,
    high=MAX_WORD_CLUSTERS,
)
ALPHA = Parameter(
    "alpha",
    "α",
    "Trades simple clusters (low) against informative, sharp ones (high).",
    float,
    0.99,
    low=0.01,
    high=0.999,
)
GAMMA = Parameter(
    "gamma",
    "γ",
    "Makes aIBCC merge document clusters sooner (low) or word clusters sooner (high).",
    float,
    0.5,  # the paper's 1 leaves about one word cluster for each document cluster
    low=0.001,
    high=1000.0,
)
INVERSE_BETA = Parameter(
    "inverse_beta",
    "1/β",
    "Rewards merges that compress a lot; 0 judges a merge only by the information it loses.",
    float,
    0.0,
    low=0.0,
    high=10.0,
)
DOC_SEEDS = Parameter(
    "doc_seeds",
    "Document seed clusters",
    "How many small document clusters aIBCC starts merging from.",
    int,
    None,
    low=1,
    high=4 * MAX_DOC_CLUSTERS,
)
WORD_SEEDS = Parameter(
    "word_seeds",
    "Word seed clusters",
    "How many small word clusters aIBCC starts merging from.",
    int,
    None,
    low=1,
    high=2 * MAX_WORD_CLUSTERS,
)
HARD = Parameter(
    "hard", "Hard memberships", "Puts each item wholly in one cluster at every update.", bool, False
)
REFINE_SEEDS = Parameter(
    "refine_seeds",
    "Refine the seeds",
    "Moves documents between aIBCC's seeds before merging; off is the published method.",
    bool,
    True,
)
SPREAD_START = Parameter(
    "spread_start",
    "Spread the start",
    "Starts the clusters at random items that lie far apart; off is the published random start.",
    bool,
    True,
)
RESPLIT = Parameter(
    "resplit",
    "Split and merge",
    "Lets annealing merge weak clusters and split strong ones; off is the published method.",
    bool,
    True,
)
OTHER_ALLOWED = Parameter(
    "other",
    "Other",
    "Counts a document that fits no theme as Other; off places every one.",
    bool,
    True,
)
EQUAL_SIZES = Parameter(
    "equal_sizes",
    "Even out the sizes",
    "Goes by information alone, which cuts large themes up and pads small ones.",
    bool,
    False,
)


@dataclass(frozen=True)
class Method:
    """`function` is imported on first use, which keeps numba off the start-up path."""

    name: str
    label: str
    help: str
    parameters: tuple[Parameter, ...]
    function: str
    accepts_svd: bool = False

    def resolve(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """This method's parameters, checked, with defaults where `values` is silent."""
        return {
            each.name: each.check(values.get(each.name, each.default)) for each in self.parameters
        }

    def fit(
        self,
        features: Features,
        seed: int = 0,
        on_step: OnStep = ignore_step,
        *,
        place_all: bool = False,
        **values: Any,
    ) -> Clustering:
        """With `place_all`, no document is left in Other and no word is left loose."""
        if not features.speaking.all():
            speaking = features.of_rows(features.speaking)
            found = self.fit(speaking, seed, on_step, place_all=place_all, **values)
            return found.among(features.speaking)
        function: Callable[..., Clustering] = resolve_name(self.function)
        values = self.resolve(values)
        if place_all and OTHER_ALLOWED in self.parameters:
            values |= {"other": False, "loose": False}
        try:
            if values["doc_clusters"] is None and self.name != DEFAULT_METHOD:
                count = resolve_name("coclust.algorithms.sibcc.method:count_themes")
                values["doc_clusters"] = count(features, seed, _without_progress(on_step))
            return function(features, seed=seed, on_step=on_step, **values)
        except SystemError as error:
            if isinstance(error.__cause__, KeyboardInterrupt):  # Ctrl-C, while numba was calling
                raise error.__cause__ from None
            raise


def _without_progress(on_step: OnStep) -> OnStep:
    """For work that comes before a method's own, so that the bar never goes back."""
    return lambda step: on_step(Step(step.stage, 0.0))


_COUNTS = (DOC_CLUSTERS, WORD_CLUSTERS)
METHODS = {
    method.name: method
    for method in (
        Method(
            "sibcc",
            "sIBCC",
            "Moves one document or word at a time, and splits and merges clusters. Our own method.",
            (*_COUNTS, OTHER_ALLOWED, EQUAL_SIZES),
            "coclust.algorithms.sibcc.method:sibcc",
        ),
        Method(
            "ibcc",
            "IBCC",
            "Raises α step by step, so that clusters split off one after another.",
            (*_COUNTS, ALPHA, RESPLIT),
            "coclust.algorithms.ibcc.annealing:anneal",
        ),
        Method(
            "ibcc-fixed",
            "IBCC at fixed α",
            "Starts at random and stays at one α, without annealing.",
            (*_COUNTS, ALPHA, HARD, SPREAD_START),
            "coclust.algorithms.ibcc.fixed_alpha:ibcc_fixed",
        ),
        Method(
            "aibcc",
            "aIBCC",
            "Starts from many small clusters and merges the cheapest pair, again and again.",
            (*_COUNTS, GAMMA, INVERSE_BETA, DOC_SEEDS, WORD_SEEDS, REFINE_SEEDS),
            "coclust.algorithms.ibcc.aibcc:aibcc",
        ),
        Method(
            "itcc",
            "ITCC",
            "Information-theoretic co-clustering, a baseline seeded by bisection.",
            _COUNTS,
            "coclust.algorithms.ibcc.itcc:itcc",
        ),
        Method(
            "bisection",
            "Bisection",
            "Splits documents in two, again and again, as CLUTO does. It makes no word clusters.",
            (DOC_CLUSTERS,),
            "coclust.algorithms.ibcc.bisection:bisection",
            accepts_svd=True,
        ),
    )
}
DEFAULT_METHOD = "sibcc"
METHOD_PARAMETERS = {each.name: each for method in METHODS.values() for each in method.parameters}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method called {name}. Choose from {', '.join(METHODS)}.")
    return METHODS[name]
