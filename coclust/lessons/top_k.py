"""What top-k does: four documents that tie, then a corpus with good and bad additional ones."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
import pandas as pd

from coclust.analysis.suggestion import shuffled
from coclust.features.build import build_features
from coclust.features.model import FeatureSettings
from coclust.lessons.material import TOPICS, purity, teaching, written

TOP_KS = (0, 1, 2, 5, 10, 20)
SEEDS = 4
DOCUMENTS = 120  # with the whole teaching corpus, words alone leave little to gain
RELATED, UNRELATED = "Related", "Shuffled"

# Each shares one word with the next, and the last with the first.
FOUR = {"A": "beat fresh eggs", "B": "fresh hot bread", "C": "hot jazz band", "D": "jazz drum beat"}
ADDITIONAL = {"X": "eggs on bread", "Y": "a drum for the band"}


@dataclass(frozen=True, eq=False)
class Square:
    """Cosines: among the four by words alone and as expanded, and with the additional ones."""

    before: pd.DataFrame
    after: pd.DataFrame
    similarities: pd.DataFrame


@cache
def square(top_k: int) -> Square:
    matrix, names = written(FOUR, ADDITIONAL).matrix, list(FOUR)
    plain, expanded = (
        build_features(matrix.counts, FeatureSettings(top_k=each), matrix.additional)
        for each in (0, top_k)
    )
    before, after = (
        pd.DataFrame((each.vectors @ each.vectors.T).toarray(), names, names)
        for each in (plain, expanded)
    )
    links = 0.0 if expanded.similarities is None else expanded.similarities.toarray()
    return Square(before, after, pd.DataFrame(links, names, list(ADDITIONAL)))


@lru_cache(maxsize=8)
def purities(first_seed: int) -> pd.DataFrame:
    """A row for each kind of additional documents, top-k and seed, clustered by bisection."""
    whole = teaching().matrix
    assert whole.additional is not None
    few = replace(whole, counts=whole.counts[:DOCUMENTS], rows=whole.rows[:DOCUMENTS])
    rows = []
    for seed in range(first_seed, first_seed + SEEDS):
        noise = shuffled(whole.additional, np.random.default_rng(seed))
        for kind, additional in ((RELATED, whole.additional), (UNRELATED, noise)):
            material = replace(teaching(), matrix=replace(few, additional=additional))
            for top_k in TOP_KS:
                run = material.fit(method="bisection", doc_clusters=TOPICS, top_k=top_k, seed=seed)
                rows.append((kind, top_k, seed, purity(run)))
    return pd.DataFrame(rows, columns=["additional", "top_k", "seed", "purity"])


def verdict(four: Square, table: pd.DataFrame, top_k: int) -> list[str]:
    means = table.groupby(["additional", "top_k"])["purity"].mean().round(2)
    alone, near, far = means[RELATED, 0], four.after["A"]["B"], four.after["A"]["D"]

    def effect(kind: str) -> str:
        now = means[kind, top_k]
        verb = "raise it to" if now > alone else "lower it to" if now < alone else "leave it at"
        return f"{verb} {now:.2f}"

    pairing = (
        f"A is as like D as it is like B ({near:.2f}): a tie."
        if np.isclose(near, far)
        else f"X and Y break the tie: A’s cosine is {near:.2f} with B and {far:.2f} with D."
    )
    corpus = f"Words alone give purity {alone:.2f}."
    if top_k:
        corpus += f" Related texts {effect(RELATED)}; shuffled ones {effect(UNRELATED)}."
    return [pairing, corpus]
