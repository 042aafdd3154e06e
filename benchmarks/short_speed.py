"""The time from short texts to themes, and how it grows with their number."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from timeit import timeit
from unittest.mock import patch

import numpy as np
import pandas as pd

from benchmarks.data import answer_sets
from benchmarks.scale import peak_gigabytes
from coclust import Study
from coclust.features.meaning.encoder import Encoder, fetch

SIZES = (20_000, 200_000)
_THEMES = 20


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    """One fit of each, whatever `seeds` is."""
    titles = answer_sets(data, "short")["short/stack"]["text"].tolist()
    Study("sample:survey").fit().themes()  # loads the model and the compiled code
    started = time.perf_counter()
    vectors = fetch().encode(titles)
    encoder = time.perf_counter() - started
    study = Study(titles)
    times = {
        "The encoder alone": encoder,
        f"From texts to {_THEMES} themes": timeit(
            lambda: study.fit(doc_clusters=_THEMES), number=1
        ),
        f"Then to {_THEMES + 4} themes": timeit(
            lambda: study.fit(doc_clusters=_THEMES + 4), number=1
        ),
    }
    sizes = []
    for rows in SIZES:
        with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
            sizes.append(pool.submit(_measure, titles, vectors, rows).result())
    return {
        "short-speed": pd.DataFrame(
            [
                (work, f"{seconds:.1f}", f"{seconds / encoder:.2f}")
                for work, seconds in times.items()
            ],
            columns=[f"{len(titles):,} titles", "Seconds", "Times the encoder's"],
        ),
        "short-scale": pd.DataFrame(sizes),
    }


def _measure(titles: list[str], vectors: np.ndarray, rows: int) -> dict[str, str]:
    """Without the encoder, whose time is in proportion: a title's vector gets noise instead."""
    rng, place = np.random.default_rng(0), {title: row for row, title in enumerate(titles)}
    Study("sample:survey").fit().themes()

    def stand_in(self: Encoder, texts: list[str], report: object) -> np.ndarray:
        found = vectors[[place.get(text.partition(" ")[2], 0) for text in texts]]
        found += 0.02 * rng.standard_normal(found.shape, np.float32)
        return found / np.linalg.norm(found, axis=1, keepdims=True)

    texts = [f"{row} {titles[row % len(titles)]}" for row in range(rows)]
    with patch.object(Encoder, "encode", stand_in):
        seconds = timeit(lambda: Study(texts).fit(doc_clusters=_THEMES), number=1)
    return {"Rows": f"{rows:,}", "Seconds": f"{seconds:.1f}", "Peak GB": f"{peak_gigabytes():.1f}"}
