"""Why anneal: continuation against cold starts at the same α, seed by seed."""

import pandas as pd

from coclust.cache import cached
from coclust.lessons.material import TOPICS, purity, teaching
from coclust.messages import listed

ALPHAS = (0.6, 0.65, 0.7, 0.8, 0.9, 0.99)
SEEDS = 4


@cached(size=64)
def _race(seed: int, published: bool) -> pd.DataFrame:
    asked = {"doc_clusters": TOPICS, "word_clusters": TOPICS, "seed": seed}
    path = teaching().fit(method="ibcc", resplit=not published, **asked)
    cold = [
        teaching().fit(method="ibcc-fixed", alpha=alpha, spread_start=not published, **asked)
        for alpha in ALPHAS
    ]
    return pd.DataFrame(
        {
            "seed": seed,
            "alpha": ALPHAS,
            "annealed": [purity(path.at_alpha(alpha)) for alpha in ALPHAS],
            "cold": [purity(run) for run in cold],
            "slowdown": [path.seconds / run.seconds for run in cold],
        }
    )


def races(first_seed: int, published: bool) -> pd.DataFrame:
    """A row for each seed and α: both purities, and the whole path's time over the cold start's."""
    seeds = range(first_seed, first_seed + SEEDS)
    return pd.concat([_race(seed, published) for seed in seeds], ignore_index=True)


def lost(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["cold"] > table["annealed"]]


def verdict(table: pd.DataFrame) -> list[str]:
    last = table[table["alpha"] == table["alpha"].max()]
    wins, losses = (last["annealed"] > last["cold"]).sum(), lost(table)
    where = listed([f"{alpha:g}" for alpha in sorted(set(losses["alpha"]))], len(ALPHAS))
    return [
        f"At α = {last['alpha'].max():g} annealing wins on {wins} of {len(last)} seeds: "
        f"purity {last['annealed'].mean():.2f} against {last['cold'].mean():.2f}.",
        (
            f"It loses {len(losses)} of all {len(table)} races (ringed), at α = {where}"
            if len(losses)
            else f"It loses none of the {len(table)} races here"
        )
        + f". A whole path took {table['slowdown'].median():.0f} times as long as a cold start.",
    ]
