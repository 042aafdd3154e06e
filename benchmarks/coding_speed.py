"""How long each edit takes on 20,000 short texts, through Study."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.data import answer_sets
from coclust import Study
from coclust.analysis.coding.estimates import margins
from coclust.analysis.coding.learner import suggested_themes

DOCUMENTS, THEMES = 20_000, 20


def texts_of(data: Path) -> list[str]:
    tables = answer_sets(data, "short") | answer_sets(data, "off_topic")
    return [text for table in tables.values() for text in table["text"]][:DOCUMENTS]


def seconds(study: Study, clock: Callable[[], float] = time.perf_counter) -> dict[str, float]:
    run = study.run
    rows = np.random.default_rng(0).choice(run.matrix.rows, 50, replace=False)
    labels = dict(zip(run.matrix.rows.tolist(), run.clustering.doc_labels.tolist(), strict=True))

    def next_answer(ask: Callable[[], int]) -> None:
        """All that the Code view does between two keys, but for drawing."""
        row = ask()
        study.code({row: [n for n, ticked in suggested_themes(study.run, row).items() if ticked]})
        margins(study.run, 50)

    steps: dict[str, Callable[[], object]] = {
        "Name a theme": lambda: study.rename(0, "Largest"),
        "Move 50 documents": lambda: study.move(rows, to=1),
        "Code 200 documents": lambda: study.code({n: labels[n] for n in study.sample(200)}),
        "Learn, the first time": study.learn,
        "Code one": lambda: study.code({n: labels[n] for n in study.sample(1)}),
        "The next answer, at random": lambda: next_answer(lambda: study.sample(1)[0]),
        "The next that teaches most": lambda: next_answer(lambda: study.questions(1).iloc[0, 0]),
        "Estimates": study.estimates,
        "Suggest merges": study.suggested_merges,
        "Merge": lambda: study.merge(2, 3),
        "Split the largest theme": lambda: study.split(0),
        "Dissolve": lambda: study.dissolve(4),
        "Define by three words": lambda: study.add_theme("A", words=["card", "fee", "refund"]),
        "Define by a description": lambda: study.add_theme("B", description="Booking a flight"),
        "Suggest words": lambda: study.suggested_words(words="refund"),
        "Learn again": study.learn,
        "Undo": study.undo,
    }
    taken = {}
    for title, step in steps.items():
        started = clock()
        step()
        taken[title] = clock() - started
    return taken


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    taken = seconds(Study(texts_of(data)).fit(doc_clusters=THEMES))
    table = pd.DataFrame(
        {"Step": list(taken), "Seconds": [f"{each:.2f}" for each in taken.values()]}
    )
    return {"coding-speed": table}
