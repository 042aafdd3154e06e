"""A run with every kind of column and of theme, and what its exported table says."""

import io
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from coclust.algorithms.model import OTHER, Clustering
from coclust.pipeline import fit
from coclust.settings import Settings
from coclust.store.exports import documents_table
from coclust.store.spreadsheets import csv_bytes
from coclust.themes.model import Theme
from coclust.themes.verdicts import Verdict
from tests.store.runs import corpus_of, said, teaching_table

PARENT, SUB_THEMES, EMPTY = 20, (1, 3), 21


def survey_table():
    rng, table = np.random.default_rng(0), teaching_table()[["text", "topic"]]
    size, leaning = len(table), table.pop("topic").factorize()[0] == 0
    days = pd.Timestamp("2025-01-01") + pd.to_timedelta(rng.integers(0, 150, size), "D")
    table["region"] = np.where(leaning, "North", rng.choice(["north ", "South", "East", ""], size))
    table["rating"] = np.where(leaning, "1", rng.choice(["2", "3", "4", "5", ""], size))
    table["date"] = np.where(rng.random(size) < 0.1, "", days.strftime("%Y-%m-%d"))
    table.loc[[4, 9], "text"] = ""
    return table


@cache
def shaped_run():
    """Gaps in the ids, Other, a parent of two sub-themes, and a named theme with no documents."""
    corpus = corpus_of(survey_table(), text_columns=("text",))
    run = fit(corpus, Settings.of(doc_clusters=6, similarity="words"))
    labels = np.where(run.clustering.doc_labels < 0, OTHER, 2 * run.clustering.doc_labels + 1)
    labels[::11] = OTHER
    rows = run.matrix.rows[labels == 5].tolist()
    records = {
        ("doc", PARENT): Theme("", "Both", "A note"),
        ("doc", EMPTY): Theme("", "Nobody"),
        **{("doc", each): Theme(parent=PARENT) for each in SUB_THEMES},
    }
    verdicts = [
        Verdict(rows[0], 5, main=True),
        *(Verdict(row, theme) for row in rows[:9] for theme in (1, 3)),
        *(Verdict(row, 5, n > 0, random=True) for n, row in enumerate(rows[1:6])),
    ]
    clustering = Clustering(labels, run.clustering.word_labels)
    return said(replace(run, clustering=clustering), records, verdicts)


def exported(run):
    """The rows of documents.csv that are counted, as text, with tidy regions and the month."""
    table = pd.read_csv(io.BytesIO(csv_bytes(documents_table(run))), dtype=str, na_filter=False)
    table = table[table["status"].isin(["clustered", "fits no theme"])]
    return table.assign(
        region=table["region"].str.strip().str.title().replace("", "(blank)"),
        month=table["date"].str[:7].replace("", "(no date)"),
    )


def counted_towards(table, cluster, column="cluster"):
    """For each exported row, whether `column` lists the cluster or one of its sub-themes."""
    if cluster == OTHER:
        return table[column] == ""
    wanted = set(
        map(str, SUB_THEMES if cluster == PARENT and column != "word_clusters" else [cluster])
    )
    return table[column].map(lambda cell: bool(wanted & set(cell.split()))).astype(bool)


STORY = [
    f"{who} {what} the volcano ash {when}"
    for who in ("Pilots", "Airports", "Travellers", "Villagers")
    for what in ("fear", "flee", "watch")
    for when in ("cloud", "eruption")
]


@cache
def three_waves():
    """The names sort against their order. Only the last has the story."""
    texts = teaching_table()["text"].sample(frac=1, random_state=0).tolist()
    waves = np.repeat(["Winter", "Spring", "Autumn"], -(-len(texts) // 3))[: len(texts)]
    table = pd.DataFrame({"text": texts + STORY, "wave": [*waves, *["Autumn"] * len(STORY)]})
    return fit(corpus_of(table), Settings.of(doc_clusters=6, similarity="words"))
