"""sIBCC's word clusters against NMF's topics: do the words go together, and name a subject?"""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer

from coclust import Study
from coclust.analysis.words.clusters import background_clusters
from coclust.analysis.words.coherence import npmi
from coclust.analysis.words.lookup import uses_word
from coclust.analysis.words.ranks import distinct_counts
from coclust.analysis.words.tables import top_columns
from coclust.corpus.text.words import word_rules
from coclust.run import Run

_TOP_WORDS = 10
_REPEATED_SHARE, _REPEATS = 0.05, 4
_STYLE_WORDS = Path(__file__).with_name("style_words.txt")
# The file, and whether a constant was chosen on it.
CORPORA = {
    "State of the Union": ("", True),
    "BBC News": ("bbc_news", True),
    "arXiv": ("arxiv", True),
    "Classic4": ("classic4", True),
    "Ambulance answers": ("coded/ambulance", True),
    "Airline complaints": ("complaints/airline", False),
    "Reuters R8": ("reuters_r8", False),
}


def open_study(data: Path, name: str) -> Study:
    file = CORPORA[name][0]
    return Study(data / f"{file}.jsonl.gz", text="text") if file else Study("sample:sotu")


def cards(run: Run) -> list[np.ndarray]:
    """The first words of each card but Background's."""
    listed = top_columns(run, "word", _TOP_WORDS)
    return [each for cluster, each in listed.items() if cluster not in background_clusters(run)]


def nmf_topics(run: Run) -> list[np.ndarray]:
    """As many as there are cards, from the same words and phrases."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = NMF(len(cards(run)), init="nndsvda", random_state=0)
        model.fit(TfidfTransformer().fit_transform(run.matrix.counts))
    return list(np.argsort(-model.components_, axis=1)[:, :_TOP_WORDS])


def _coherence(run: Run, lists: list[np.ndarray]) -> float:
    return float(np.mean([npmi(distinct_counts(run), each) for each in lists]))


def _style_share(run: Run, lists: list[np.ndarray]) -> float:
    lines = _STYLE_WORDS.read_text("utf-8").splitlines()
    listed = " ".join(line for line in lines if not line.startswith("#")).split()
    style = set(map(word_rules("en", run.settings.text).term_of, listed))
    return float(np.mean([run.matrix.terms[each] in style for each in np.concatenate(lists)]))


def _against_nmf(run: Run) -> dict[str, float]:
    lists = {"cards": cards(run), "NMF": nmf_topics(run)}
    scores = {"NPMI": _coherence, "Style": _style_share}
    found = {
        f"{name}, {by}": score(run, lists[by]) for name, score in scores.items() for by in lists
    }
    reach = {
        f"Reach, {by}": np.mean([uses_word(run, *c).mean() for c in lists[by]]) for by in lists
    }
    return {"Cards": len(lists["cards"]), **found, **reach}


def _with_repeats(run: Run, seed: int) -> dict[str, float]:
    """Both fits are of the plain texts, so that only the repeats differ."""
    texts = [(run.corpus.texts or ())[row] for row in run.matrix.rows]
    rng = np.random.default_rng(seed)
    chosen = rng.choice(len(texts), round(_REPEATED_SHARE * len(texts)), replace=False)
    repeats = [texts[each] for each in chosen] * _REPEATS
    before, after = (Study(each).fit(seed=seed).run for each in (texts, texts + repeats))
    is_repeated = np.isin(after.matrix.rows, chosen) | (after.matrix.rows >= len(texts))
    present = after.matrix.counts > 0
    theirs = 2 * present[is_repeated].sum(axis=0) > present.sum(axis=0)
    return {
        "Cards, before": len(cards(before)),
        "Cards, after": len(cards(after)),
        "Made of the repeats": sum(theirs[each].mean() > 0.5 for each in cards(after)),
        "NPMI, before": _coherence(before, cards(before)),
        "NPMI, after": _coherence(after, cards(after)),
    }


def _row(name: str, measured: list[dict[str, float]]) -> dict[str, str]:
    row = {"Corpus": name + " †" * CORPORA[name][1]}
    for key, mean in pd.DataFrame(measured).mean().items():
        form = {"NPMI": ".3f", "Style": ".1%", "Reach": ".0%"}.get(str(key).split(",")[0], "g")
        row[str(key)] = f"{mean:{form}}"
    return row


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    quality, repeats = [], []
    for name, (_, is_tuned) in CORPORA.items():
        study = open_study(data, name)
        runs = [study.fit(seed=seed).run for seed in range(seeds)]
        quality.append(_row(name, [_against_nmf(each) for each in runs]))
        if is_tuned:
            repeats.append(_row(name, [_with_repeats(runs[0], seed) for seed in range(seeds)]))
    return {"words-coherence": pd.DataFrame(quality), "words-repeats": pd.DataFrame(repeats)}
