"""How often chance alone raises a mark of significance, and how often a real difference does.

Real texts are fitted once. Each trial then deals groups, scores and waves at random to whole
sources: a row, an article with its passages, or a tweet with its retweets.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from coclust.analysis.base import Base, base_of
from coclust.analysis.findings.emerging import new_subjects
from coclust.analysis.findings.members import members
from coclust.analysis.findings.waves import WavePair, change_table, rising_words
from coclust.corpus.build import make_corpus
from coclust.corpus.model import GUESS_ALL, Layout
from coclust.corpus.read.frames import read_frame
from coclust.pipeline import fit
from coclust.settings import Settings

DESIGNS = {
    "Plain rows": ("short/banking", 1000),
    "Passages": ("bbc_news", 300),
    "Retweets": ("short/tweets", 800),
    "Weights": ("short/stack", 1000),
}
_NULL_TRIALS, _REAL_TRIALS = 40, 10  # for each seed
_THEMES, _GROUPS, _NEW_SOURCES = 8, 4, 30


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    by_chance: dict[str, pd.Series] = {}
    real: dict[str, pd.Series] = {}
    for design in DESIGNS:
        trials = _Trials(data, design)
        for table, trial, count in (
            (by_chance, trials.null, _NULL_TRIALS * seeds),
            (real, trials.real, _REAL_TRIALS * seeds),
        ):
            shares = pd.DataFrame([trial(np.random.default_rng(n)) for n in range(count)]).mean()
            table[design] = shares.map("{:.1%}".format)
    tables = {"marks-by-chance": by_chance, "marks-real": real}
    return {name: pd.DataFrame(each).T.rename_axis("Rows") for name, each in tables.items()}


class _Trials:
    def __init__(self, data: Path, design: str) -> None:
        name, size = DESIGNS[design]
        table = pd.read_json(data / f"{name}.jsonl.gz", lines=True, dtype=False)
        table = table.drop_duplicates("text")
        # One class is kept large enough to be the new subject.
        is_new = table["label"] == table["label"].mode()[0]
        parts = table[is_new].head(_NEW_SOURCES), table[~is_new].sample(size, random_state=0)
        table = pd.concat(parts, ignore_index=True)[["text"]]
        if design == "Retweets":
            copies = np.minimum(np.random.default_rng(0).zipf(2.0, len(table)), 150)
            table = table.loc[table.index.repeat(copies)]
            table["text"] = np.where(table.index.duplicated(), "RT @news: ", "") + table["text"]
        layout = Layout(("text",), passage_words=60 * (design == "Passages"))
        corpus = make_corpus(read_frame(name, table.reset_index(drop=True), GUESS_ALL), layout)
        self.run = fit(corpus, Settings.of(doc_clusters=_THEMES))
        self.sources = table.index.to_numpy()[corpus.source_rows[self.run.matrix.rows]]
        self.count, self.is_weighted = self.sources.max() + 1, design == "Weights"
        self.themes = members(self.run)

    def null(self, rng: np.random.Generator) -> dict[str, bool]:
        groups = np.eye(_GROUPS)[rng.integers(0, _GROUPS, self.count)[self.sources]]
        base = self._base(rng, heavy=groups[:, 0] > 0)
        lines, wave = self.themes.table, self._wave(base, self._dealt(rng, 0.4))
        return {
            "Crosstabs": base.marks(lines, groups).any(),
            "Means": base.mean_marks(lines, self._ratings(rng)).any(),
            "Changes": change_table(self.themes, wave)["mark"].any(),
            "Rising words": len(rising_words(self.run, wave)) > 0,
            "New subjects": len(new_subjects(self.run, wave)) > 0,
            "Crosstabs, if each row counted": Base(base.inside).marks(lines, groups).any(),
        }

    def real(self, rng: np.random.Generator) -> dict[str, bool]:
        """The sources that are mostly of the largest theme lean one way, and a class is new."""
        base, lines = self._base(rng), self.themes.table
        theme = self.themes.lines["cluster"].iloc[0]
        leans = pd.Series(self.themes.of(theme)).groupby(self.sources).transform("mean") > 0.5
        group = self._dealt(rng, np.where(leans, 0.65, 0.35))
        changes = change_table(self.themes, self._wave(base, group)).set_index("cluster")
        is_new = self.sources < _NEW_SOURCES
        wave = self._wave(base, self._dealt(rng, 0.3) | is_new)
        counts, new_rows = self.run.matrix.counts, set(self.run.matrix.rows[is_new].tolist())
        own_words = np.flatnonzero(2 * base.where(is_new).users(counts) > base.users(counts))
        subjects = new_subjects(self.run, wave)["rows"]
        return {
            "Crosstabs": base.marks(lines, np.column_stack([group, ~group]))[0, 0] > 0,
            "Means": base.mean_marks(lines, self._ratings(rng) + 0.6 * leans.to_numpy())[0] > 0,
            "Changes": changes["mark"][theme] > 0,
            "Rising words": rising_words(self.run, wave)["column"].isin(own_words).any(),
            "New subjects": any(2 * len(new_rows & set(rows)) > len(rows) for rows in subjects),
        }

    def _base(self, rng: np.random.Generator, heavy: np.ndarray | bool = False) -> Base:
        """The weights spread as a raked survey's do, and are twice as large in one group."""
        weights = rng.lognormal(0, 0.7, self.count)[self.sources] * (1 + heavy)
        return replace(base_of(self.run), survey_weights=weights if self.is_weighted else None)

    def _dealt(self, rng: np.random.Generator, chances: np.ndarray | float) -> np.ndarray:
        return rng.random(self.count)[self.sources] < chances

    def _ratings(self, rng: np.random.Generator) -> np.ndarray:
        stars = rng.choice([1.0, 2, 3, 4, 5], self.count, p=[0.1, 0.1, 0.15, 0.25, 0.4])
        return stars[self.sources]

    @staticmethod
    def _wave(base: Base, now: np.ndarray) -> WavePair:
        return WavePair("2", base.where(now), "1", base.where(~now), base.where(~now))
