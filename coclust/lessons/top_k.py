"""What top-k does: four documents that tie, then a corpus with additional ones."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import numpy as np
import pandas as pd

from coclust.analysis.suggestion import shuffled
from coclust.cache import cached
from coclust.encoding import document_texts, encode_texts
from coclust.errors import InputError
from coclust.features.build import build_features
from coclust.features.meaning.encoder import NoModel, model_name
from coclust.features.model import FeatureSettings
from coclust.lessons.material import TOPICS, purity, teaching, written

TOP_KS = (0, 1, 2, 5, 10, 20)
SEEDS = 4
DOCUMENTS = 120  # with the whole teaching corpus, words alone leave little to gain
SIMILARITIES = ("words", "meaning")
RELATED, UNRELATED, BY_MEANING = (
    "Related, by words",
    "Shuffled",
    "Related, by meaning",
)
NO_MODEL = "The language model could not be had here, so this goes by words."

# Each shares one word with the next, and the last with the first.
FOUR = {"A": "beat fresh eggs", "B": "fresh hot bread", "C": "hot jazz band", "D": "jazz drum beat"}
ADDITIONAL = {
    "words": {"X": "eggs on bread", "Y": "a drum for the band"},
    "meaning": {"X": "omelette on toast", "Y": "a blues concert"},  # no word in common
}


@dataclass(frozen=True, eq=False)
class Square:
    """Cosines: among the four by words alone and as expanded, and with the additional ones."""

    before: pd.DataFrame
    after: pd.DataFrame
    similarities: pd.DataFrame
    additional: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class TopKLesson:
    square: Square
    purities: pd.DataFrame
    verdict: list[str]


def lesson(seed: int, top_k: int, similarity: str) -> TopKLesson:
    """By words if meaning is asked for and no model is to be had, which it then says."""
    try:
        four, table = square(top_k, similarity), purities(seed, similarity)
    except (NoModel, InputError):
        by_words = lesson(seed, top_k, "words")
        return replace(by_words, verdict=[NO_MODEL, *by_words.verdict])
    return TopKLesson(four, table, verdict(four, table, top_k))


@cache
def square(top_k: int, similarity: str = "words") -> Square:
    additional, encoded = ADDITIONAL[similarity], None
    matrix, names = written(FOUR, ADDITIONAL["words"]).matrix, list(FOUR)
    if similarity == "meaning":
        encoded = encode_texts(list(FOUR.values()), model_name(), None, list(additional.values()))
    plain, expanded = (
        build_features(
            matrix.counts, FeatureSettings(top_k=each), matrix.additional, encoded=encoded
        )
        for each in (0, top_k)
    )
    before, after = (
        pd.DataFrame((each.vectors @ each.vectors.T).toarray(), names, names)
        for each in (plain, expanded)
    )
    links = 0.0 if expanded.similarities is None else expanded.similarities.toarray()
    return Square(before, after, pd.DataFrame(links, names, list(additional)), additional)


@cached(size=16)
def purities(first_seed: int, similarity: str = "words") -> pd.DataFrame:
    """A row for each kind of additional documents, top-k and seed, clustered by bisection.

    Related texts by words are set against shuffled ones, or against the same texts by meaning.
    """
    whole = teaching().matrix
    assert whole.additional is not None
    few = replace(whole, counts=whole.counts[:DOCUMENTS], rows=whole.rows[:DOCUMENTS])
    related, rows = replace(teaching(), matrix=few), []
    for seed in range(first_seed, first_seed + SEEDS):
        if similarity == "meaning":
            texts = document_texts(related.corpus, few)
            encoded = encode_texts(texts, model_name(), None, related.corpus.additional_texts)
            rival = BY_MEANING, replace(related, encoded=encoded)
        else:
            noise = shuffled(whole.additional, np.random.default_rng(seed))
            rival = UNRELATED, replace(related, matrix=replace(few, additional=noise))
        for (kind, material), top_k in product(((RELATED, related), rival), TOP_KS):
            run = material.fit(
                method="bisection",
                doc_clusters=TOPICS,
                top_k=top_k,
                similarity=similarity,
                seed=seed,
            )
            rows.append((kind, top_k, seed, purity(run)))
    return pd.DataFrame(rows, columns=["additional", "top_k", "seed", "purity"])


def verdict(four: Square, table: pd.DataFrame, top_k: int) -> list[str]:
    means = table.groupby(["additional", "top_k"])["purity"].mean().round(2)
    alone, near, far = means[RELATED, 0], four.after["A"]["B"], four.after["A"]["D"]
    by_meaning = BY_MEANING in means

    def effect(kind: str) -> str:
        now = means[kind, top_k]
        verb = "raise it to" if now > alone else "lower it to" if now < alone else "leave it at"
        return f"{verb} {now:.2f}"

    who = "X and Y share no word with them, yet" if by_meaning else "X and Y"
    pairing = (
        f"A is as like D as it is like B ({near:.2f}): a tie."
        if np.isclose(near, far)
        else f"{who} break the tie: A’s cosine is {near:.2f} with B and {far:.2f} with D."
    )
    corpus = f"Words alone give purity {alone:.2f}."
    if top_k and by_meaning:
        corpus += f" Neighbours by words {effect(RELATED)}; by meaning they {effect(BY_MEANING)}."
    elif top_k:
        corpus += f" Related texts {effect(RELATED)}; shuffled ones {effect(UNRELATED)}."
    return [pairing, corpus]
