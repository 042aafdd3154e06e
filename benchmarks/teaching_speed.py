"""How long each edit takes on 20,000 short texts, through Study."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.teaching import load
from coclust import Study

DOCUMENTS, THEMES = 20_000, 20


def texts_of(data: Path) -> list[str]:
    files = [*sorted(data.glob("short/*.jsonl.gz")), *sorted(data.glob("off_topic/*.jsonl.gz"))]
    return [text for path in files for text in load(path)["text"]][:DOCUMENTS]


def seconds(study: Study, clock: Callable[[], float] = time.perf_counter) -> dict[str, float]:
    run = study.run
    rows = np.random.default_rng(0).choice(run.matrix.rows, 50, replace=False)
    steps: dict[str, Callable[[], object]] = {
        "Name a theme": lambda: study.rename(0, "Largest"),
        "Move 50 documents": lambda: study.move(rows, to=1),
        "Learn, the first time": study.learn,
        "Suggest merges": study.suggested_merges,
        "Merge": lambda: study.merge(2, 3),
        "Split the largest theme": lambda: study.split(0),
        "Dissolve": lambda: study.dissolve(4),
        "Define by three words": lambda: study.add_theme("A", words=["card", "fee", "refund"]),
        "Define by a description": lambda: study.add_theme("B", description="Booking a flight"),
        "Suggest words": lambda: study.suggested_words(words="refund"),
        "Check a document": lambda: study.check(study.draw(5)[0], 5, False, random=True),
        "The next question": lambda: study.questions(1),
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
    return {"teaching-speed": table}
