"""What a simulated user, who answers from the sets' own codes, gets out of coding and Learn."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from benchmarks.data import answer_sets
from coclust import Study
from coclust.analysis.documents.mentions import mention_table

TUNED_ON = ("problem", "ambulance", "hotels", "arxiv", "banking", "bbc", "snippets", "tweets")
CODED, AT_ONCE, EXAMPLES, QUOTED = 200, 10, 5, 20
SAMPLES_A_SEED = 2  # an interval's coverage needs more samples than a mean does
# Model-written, from the classes' names.
SEARCHES = {
    "Lost Luggage": "luggage OR baggage OR bag",
    "Cancelled Flight": "cancel*",
    "Late Flight": "delay* OR late",
    "Flight Attendant Complaints": "attendant OR crew OR rude",
    "Flight Booking Problems": "book* OR website",
}


def sets_of(data: Path, folder: str) -> dict[str, pd.DataFrame]:
    return {name.partition("/")[2]: table for name, table in answer_sets(data, folder).items()}


def truth_of(table: pd.DataFrame) -> pd.DataFrame:
    """Rows x codes."""
    lists = [each if isinstance(each, list) else [str(each)] for each in table["label"]]
    codes = sorted({code for each in lists for code in each})
    return pd.DataFrame([[code in each for code in codes] for each in lists], columns=codes)


def themes_of(study: Study) -> np.ndarray:
    """Each document's main theme; −1 for Other, and for one that takes no part."""
    run = study.run
    labels = np.full(len(run.corpus.ids), -1)
    labels[run.matrix.rows] = run.clustering.doc_labels
    return labels


def mentions_of(study: Study, themes: Sequence[int]) -> np.ndarray:
    """Rows x `themes`."""
    run = study.run
    table = np.zeros((len(run.corpus.ids), len(themes)), bool)
    table[run.matrix.rows] = mention_table(run).toarray()[:, themes]
    return table


def f1(found: np.ndarray, truth: np.ndarray) -> float:
    return float(2 * (found & truth).sum() / max(found.sum() + truth.sum(), 1))


def back_to(study: Study, steps: int) -> None:
    for _ in range(len(study.history()) - steps):
        study.undo()


def code(study: Study, truth: np.ndarray, rows: Iterable[int], random: bool = False) -> None:
    """The themes' numbers must be the columns of `truth`."""
    study.code({int(row): np.flatnonzero(truth[row]).tolist() for row in rows}, random=random)


def taught_f1(study: Study, truth: np.ndarray) -> float:
    rest = np.setdiff1d(np.arange(len(truth)), list(study.run.themes.placed))
    return f1(mentions_of(study.learn(), range(truth.shape[1]))[rest], truth[rest])


def regression_f1(study: Study, truth: np.ndarray, coded: np.ndarray) -> float:
    """Logistic regression on the same sentence vectors, with its best settings for this sample."""
    run, rest = study.run, np.setdiff1d(np.arange(len(truth)), coded)
    vectors, is_coded, scores = (
        np.asarray(run.features.meaning),
        np.isin(run.matrix.rows, coded),
        [],
    )
    for strength in (3, 30):
        chances = np.zeros(truth.shape)
        for theme, own in enumerate(truth[run.matrix.rows][is_coded].T):
            if own.any():
                model = LogisticRegression(C=strength, class_weight="balanced")
                model.fit(vectors[is_coded], own)
                chances[run.matrix.rows, theme] = model.predict_proba(vectors)[:, 1]
        scores += [f1(chances[rest] > cut, truth[rest]) for cut in (0.4, 0.5, 0.6)]
    return max(scores)


def from_coding(table: pd.DataFrame, seeds: int) -> dict[str, float]:
    """No fit: a theme for each code, by its name alone."""
    study, codes = Study(table["text"].tolist()), truth_of(table)
    study.import_codebook(pd.DataFrame({"name": codes.columns}))
    truth, base, found = codes.to_numpy(), study.run.matrix.rows, []
    shares = truth[base].mean(axis=0)
    for seed in range(seeds * SAMPLES_A_SEED):
        rows = np.random.default_rng(seed).choice(base, CODED, replace=False)
        code(study, truth, rows, random=True)
        told = study.estimates()
        scores = {
            "Error, sample alone": np.abs(truth[rows].mean(axis=0) - shares).mean(),
            "Error, estimate": np.abs(told["share"] - shares).mean(),
            "Intervals that cover": ((told["low"] <= shares) & (shares <= told["high"])).mean(),
        }
        if seed < seeds:
            scores["F1, logistic regression"] = regression_f1(study, truth, rows)
            scores["F1, random"] = taught_f1(study, truth)
            back_to(study, 1)
            code(study, truth, rows[:AT_ONCE])
            for _ in range(CODED // AT_ONCE - 1):
                code(study, truth, study.questions(AT_ONCE)["document"])
            scores["F1, queue"] = taught_f1(study, truth)
        back_to(study, 1)
        found.append(scores)
    return pd.DataFrame(found).mean().to_dict()


def from_examples(table: pd.DataFrame, seeds: int, **settings: Any) -> float:
    """No fit: a theme for each class, with five random examples. The accuracy on the rest."""
    study, classes = Study(table["text"].tolist(), **settings), truth_of(table)
    study.import_codebook(pd.DataFrame({"name": classes.columns}))
    truth, rows, found = classes.to_numpy().argmax(axis=1), study.run.matrix.rows, []
    for seed in range(seeds):
        rng = np.random.default_rng(seed)
        for theme in range(classes.shape[1]):
            study.move(rng.choice(rows[truth[rows] == theme], EXAMPLES, replace=False), to=theme)
        right = themes_of(study.learn()) == truth
        found.append(np.delete(right, list(study.run.themes.placed)).mean())
        back_to(study, 1)
    return float(np.mean(found))


def from_searches(table: pd.DataFrame) -> pd.DataFrame:
    """Each class's F1 over mentions and over main themes, before Learn and after it."""
    truth, found = truth_of(table)[list(SEARCHES)].to_numpy(), {}
    for start in ("A fit", "No fit"):
        study = Study(table["text"].tolist())
        study = study.fit() if start == "A fit" else study
        study.add_theme("Unused")
        drafted = themes_of(study)
        for way in ("moved into the nearest theme", "moved", "as words")[start == "No fit" :]:
            themes: list[int] = []
            for name, query in SEARCHES.items():
                if way == "as words":
                    themes.append(study.add_theme(name, words=query))
                    continue
                rows = study.search(query)
                nearest = (
                    pd.Series(drafted[rows]).value_counts().drop([-1, *themes], errors="ignore")
                )
                themes.append(study.add_theme(name) if way == "moved" else int(nearest.index[0]))
                study.move(rows, to=themes[-1])
            before, after = (_f1s(each(), themes, truth) for each in (lambda: study, study.learn))  # noqa: B023
            for at, counting in enumerate(("Mentions", "Main theme")):
                found[f"{start}; searches {way}", counting] = {
                    "Before": before[at].mean(),
                    "After": after[at].mean(),
                    "Worst change": (after[at] - before[at]).min(),
                }
            back_to(study, 1)
    return pd.DataFrame(found).T.rename_axis(["Start", "Counting"])


def _f1s(study: Study, themes: list[int], truth: np.ndarray) -> np.ndarray:
    tables = mentions_of(study, themes), themes_of(study)[:, None] == themes
    return np.array([[f1(*pair) for pair in zip(each.T, truth.T, strict=True)] for each in tables])


def from_codebook(table: pd.DataFrame) -> dict[str, float]:
    """The share of a fit's members that its codebook gives their theme again, in a new study."""
    texts, found = table["text"].tolist(), {}
    study = Study(texts).fit()
    before = themes_of(study)
    for title, examples in (("Without examples", 0), (f"With {QUOTED} examples", QUOTED)):
        book = study.codebook(examples=examples)
        other = Study(texts).import_codebook(book)
        numbers = np.append(study.run.clustering.ids("doc"), -1)
        found[title] = float(np.mean((numbers[themes_of(other)] == before)[before >= 0]))
    return found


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


def with_means(table: pd.DataFrame) -> pd.DataFrame:
    tuned = table.index.isin(TUNED_ON)
    means = {"tuned on": table[tuned], "held out": table[~tuned], "all": table}
    rows = pd.DataFrame({f"Mean, {name}": each.mean() for name, each in means.items()}).T
    return pd.concat([table, rows]).rename_axis("Set")


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    coded, unequal = sets_of(data, "coded"), sets_of(data, "unequal")
    airline = sets_of(data, "complaints")["airline"]
    taught = with_means(pd.DataFrame({n: from_coding(each, seeds) for n, each in coded.items()}).T)
    examples = {
        name: {
            "By meaning": from_examples(table, seeds),
            "By words": from_examples(table, seeds, similarity="words"),
        }
        for name, table in unequal.items()
    }
    books = {name: from_codebook(table) for name, table in (coded | {"airline": airline}).items()}
    moved = {name: moved_by_changes(table) for name, table in unequal.items()}
    return {
        "coding-f1": taught.filter(like="F1"),
        "coding-shares": taught.drop(columns=taught.filter(like="F1").columns),
        "coding-searches": from_searches(airline),
        "coding-examples": with_means(pd.DataFrame(examples).T),
        "coding-codebook": with_means(pd.DataFrame(books).T),
        "teaching-kept": pd.DataFrame(moved).T.rename_axis("Set"),
    }
