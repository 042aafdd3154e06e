"""Tone against the coders' own, before and after corrections; and on texts that have none."""

from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.data import answer_sets
from coclust import Study
from coclust.features.tone.scoring import LEAST_TONE, TONES

TUNED = ("coded/ambulance", "coded/hotels")
UNTUNED = ("coded/laptops",)
TRANSLATED = tuple(f"languages/hotels_{each}" for each in ("de", "es", "zh", "mixed"))
FACTUAL = ("languages/topics_deu", "languages/topics_jpn", "short/clinc450", "short/snippets500")
_CORRECTIONS, _READ_SHARE = 100, 0.6


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    sets = {
        name: table
        for folder in ("coded", "languages", "short")
        for name, table in answer_sets(data, folder).items()
    }
    scored = [
        {"Set": name + " †" * (name in TUNED), **_scores(sets[name], seeds)}
        for name in (*TUNED, *UNTUNED, *TRANSLATED)
    ]
    factual = [
        {"Set": name, "Given no tone": (abs(_tones(_study(sets[name]))) < LEAST_TONE).mean()}
        for name in FACTUAL
    ]
    return {"tone": pd.DataFrame(scored), "tone-factual": pd.DataFrame(factual)}


def _study(table: pd.DataFrame) -> Study:
    """The themes do not matter here, so they are few."""
    return Study(table[["text"]], text="text").fit(method="bisection", doc_clusters=2, tone=True)


def _tones(study: Study) -> np.ndarray:
    return study.documents()["tone"].fillna(0).to_numpy()


def _scores(table: pd.DataFrame, seeds: int) -> dict[str, float]:
    """A user reads some of the answers and corrects the first wrong ones. The rest are scored."""
    signs = [set(each.values()) for each in table["tone"]]
    true = np.array([min(each) if len(each) == 1 else 0 for each in signs])
    study = _study(table)
    found, after = _tones(study), []
    is_wrong = (found * true < LEAST_TONE) & np.isin(np.arange(len(true)), study.run.matrix.rows)
    for seed in range(seeds):
        order = np.random.default_rng(seed).permutation(np.flatnonzero(true))
        read, rest = np.split(order, [int(_READ_SHARE * len(order))])
        wrong = read[is_wrong[read]][:_CORRECTIONS]
        for sign in (-1, 1):
            study.set_tone(wrong[true[wrong] == sign].tolist(), TONES[sign + 1])
        after.append(_accuracies(true[rest], _tones(study)[rest]))
        study.undo().undo()
    titles = ("Leaning", "Named", "Leaning, corrected", "Named, corrected")
    return dict(zip(titles, [*_accuracies(true, found), *np.mean(after, axis=0)], strict=True))


def _accuracies(true: np.ndarray, found: np.ndarray) -> np.ndarray:
    """Balanced: of the sign alone, and of the name, for which "neither" is a miss."""
    recalls = [
        [(found[true == sign] * sign > least).mean() for sign in (-1, 1)]
        for least in (0, LEAST_TONE)
    ]
    return np.mean(recalls, axis=1)
