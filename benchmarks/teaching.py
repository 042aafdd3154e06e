"""What a simulated user, who answers from the true classes, gets out of teaching."""

import gzip
import json
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import f1_score

from coclust import Study
from coclust.analysis.documents.mentions import mention_table
from coclust.analysis.documents.search import any_of, search

TUNED_ON = ("arxiv", "banking", "bbc", "snippets", "tweets")
HELD_OUT = ("clinc", "stack")
EXAMPLES, QUESTIONS = 5, 50
# Model-written, before any score was seen.
REVIEW_WORDS = {
    "First list (tuned on)": {
        "food": ["food", "dish", "delicious"],
        "service": ["service", "staff", "waiter"],
        "price": ["price", "expensive", "cheap"],
        "ambience": ["atmosphere", "decor", "ambience"],
    },
    "Second list": {
        "food": ["food", "menu", "taste"],
        "service": ["service", "waitress", "rude"],
        "price": ["price", "value", "money"],
        "ambience": ["atmosphere", "music", "cozy"],
    },
}


@cache
def load(path: Path) -> pd.DataFrame:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return pd.DataFrame(map(json.loads, lines))


def themes_of(study: Study) -> np.ndarray:
    """Each document's theme; −1 for Other, and for one that takes no part."""
    run = study.run
    labels = np.full(len(run.corpus.ids), -1)
    labels[run.matrix.rows] = run.clustering.doc_labels
    return labels


def matched(themes: np.ndarray, classes: np.ndarray) -> tuple[pd.DataFrame, list[tuple[int, str]]]:
    """The table of themes by classes, and the pairs with the most documents in common."""
    table = pd.crosstab(themes[themes >= 0], classes[themes >= 0])
    rows, columns = linear_sum_assignment(-table.to_numpy())
    return table, list(zip(table.index[rows].tolist(), table.columns[columns], strict=True))


def accuracy(study: Study, classes: np.ndarray) -> float:
    """On the documents that the user did not place."""
    themes, rest = themes_of(study), np.ones(len(classes), bool)
    rest[list(study.run.themes.placed)] = False
    class_of = dict(matched(themes, classes)[1])
    return float(np.mean((pd.Series(themes).map(class_of) == classes)[rest]))


def from_examples(study: Study, classes: np.ndarray, seed: int) -> float:
    """No fit: a theme for each class, with five random examples, and then Learn."""
    rng, rows = np.random.default_rng(seed), study.preview("add_theme", name="any").run.matrix.rows
    theme_of = {
        name: study.add_theme(
            name, examples=rng.choice(rows[classes[rows] == name], EXAMPLES, False)
        )
        for name in sorted(set(classes))
    }
    right = themes_of(study.learn()) == pd.Series(classes).map(theme_of).to_numpy()
    return float(np.delete(right, list(study.run.themes.placed)).mean())


def from_answers(study: Study, classes: np.ndarray, ask: Callable[[], int]) -> float:
    """The user knows each theme by its commonest class, and adds a theme for a class with none."""
    table, pairs = matched(themes_of(study), classes)
    theme_of = {name: theme for theme, name in pairs if table.loc[theme].idxmax() == name}
    for _ in range(QUESTIONS):
        row = ask()
        if (name := classes[row]) in theme_of:
            study.move(row, to=theme_of[name])
        else:
            theme_of[name] = study.add_theme(name, examples=row)
    return accuracy(study.learn(), classes)


def one_seed(table: pd.DataFrame, seed: int) -> dict[str, float]:
    texts, classes = table["text"].tolist(), table["label"].astype(str).to_numpy()
    study = Study(texts).fit(seed=seed)
    scores = {
        "Five examples": from_examples(Study(texts), classes, seed),
        "The same, by words": from_examples(Study(texts, similarity="words"), classes, seed),
        "Default fit": accuracy(study, classes),
    }
    drawn = iter(np.random.default_rng(seed).permutation(study.run.matrix.rows).tolist())
    scores["50 random"] = from_answers(study, classes, lambda: next(drawn))
    while len(study.history()):
        study.undo()
    scores["50 queued"] = from_answers(study, classes, lambda: study.questions(1)["document"][0])
    return scores


def unequal_table(data: Path, seeds: int) -> pd.DataFrame:
    table = pd.DataFrame(
        {
            name: pd.DataFrame(
                one_seed(load(data / "unequal" / f"{name}.jsonl.gz"), seed) for seed in range(seeds)
            ).mean()
            for name in (*TUNED_ON, *HELD_OUT)
        }
    ).T
    means = {"Mean, tuned on": TUNED_ON, "Mean, held out": HELD_OUT, "Mean": TUNED_ON + HELD_OUT}
    for title, names in means.items():
        table.loc[title] = table.loc[list(names)].mean()
    return table.rename_axis("Set")


def moved_by_changes(table: pd.DataFrame) -> dict[str, str]:
    """The share of documents that change theme, each time from the same named themes."""
    study = Study(table["text"].tolist()).fit().rename(0, "Kept")
    matrix, before = study.run.matrix, themes_of(study)
    count, users = len(study.run.clustering.ids("doc")), np.bincount(matrix.counts.indices)
    rare = np.where(users < 0.01 * len(before), users, 0).argmax()
    changes: dict[str, dict[str, Any]] = {
        "Stop a word under 1%": {"stop_words": [matrix.words[rare]]},
        "Stop the commonest word": {"stop_words": [matrix.words[users.argmax()]]},
        "One more theme": {"doc_clusters": count + 1},
    }
    shares = {}
    for title, change in changes.items():
        after = themes_of(study.fit(**change))
        old = np.isin(after, before)  # not those of the new theme
        shares[title] = f"{np.mean((after != before)[old]):.1%}"
        study.undo()
    return shares


def one_theme(table: pd.DataFrame) -> dict[str, float]:
    """Teach one class alone, from a fit. Its theme's mean F1, before and after Learn."""
    classes, rng = table["label"].astype(str).to_numpy(), np.random.default_rng(0)
    study = Study(table["text"].tolist()).fit(doc_clusters=len(set(classes))).rename(0, note="Kept")
    fitted, steps, rows = themes_of(study), len(study.history()), study.run.matrix.rows
    scores = []
    for name in sorted(set(classes)):
        is_in = classes == name
        theme = int(pd.Series(fitted[is_in]).mode()[0])
        if theme >= 0 and is_in[fitted == theme].mean() >= 0.5:
            way = "Ten checked"
            for row in study.rename(theme, name).draw(theme, 10):
                study.check(row, theme, fits=bool(is_in[row]), random=True)
        else:
            way = "New theme"
            theme = study.add_theme(name, examples=rng.permutation(rows[is_in[rows]])[:EXAMPLES])
        found = {way: themes_of(study), f"{way}, then Learn": themes_of(study.learn())}
        scores.append({key: f1_score(is_in, each == theme) for key, each in found.items()})
        while len(study.history()) > steps:
            study.undo()
    return pd.DataFrame(scores).mean().to_dict()


def f1(found: Iterable[tuple[int, str]], truth: set[tuple[int, str]]) -> float:
    pairs = set(found)
    return 2 * len(pairs & truth) / (len(pairs) + len(truth))


def from_words(table: pd.DataFrame, words: dict[str, list[str]]) -> dict[str, float]:
    """Micro-averaged F1 of the (document, class) pairs that are mentioned."""
    truth = {(row, name) for row, names in enumerate(table["label"]) for name in names}
    study = Study(table["text"].tolist())
    name_of = {study.add_theme(name, words=own): name for name, own in words.items()}
    run = study.learn().run
    rows, (docs, themes) = run.matrix.rows, mention_table(run).nonzero()
    found = ((row, name) for name, own in words.items() for row in rows[search(run, any_of(own))])
    learnt = zip(rows[docs].tolist(), map(name_of.__getitem__, themes.tolist()), strict=True)
    return {"Search": f1(found, truth), "Learn": f1(learnt, truth)}


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    reviews = load(data / "reviews" / "restaurants.jsonl.gz")
    by_words = {title: from_words(reviews, words) for title, words in REVIEW_WORDS.items()}
    names = (*TUNED_ON, *HELD_OUT)
    sets = {name: load(data / "unequal" / f"{name}.jsonl.gz") for name in names}
    moved = {name: moved_by_changes(table) for name, table in sets.items()}
    alone = pd.DataFrame({name: one_theme(table) for name, table in sets.items()}).sort_index().T
    alone.loc["Mean"] = alone.mean()
    return {
        "teaching-kept": pd.DataFrame(moved).T.rename_axis("Set"),
        "teaching-one-theme": alone.rename_axis("Set"),
        "teaching-unequal": unequal_table(data, seeds),
        "teaching-reviews": pd.DataFrame(by_words).T.rename_axis("Words"),
    }
