"""Ten times 20 Newsgroups against once, from a file to clusters, each in a process of its own."""

import gzip
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.data import FILES, NEWSGROUPS
from benchmarks.tables import verdict
from coclust.analysis.scores import run_scores
from coclust.corpus.build import make_corpus
from coclust.corpus.model import Layout
from coclust.corpus.read import read_path
from coclust.corpus.samples import load_sample
from coclust.pipeline import fit
from coclust.settings import Settings

COPIES, MOST_TIMES, MOST_GIGABYTES = 10, 12, 4


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    """One fit of each size, whatever `seeds` is."""
    posts = gzip.decompress((data / FILES[NEWSGROUPS]).read_bytes())
    sizes = []
    for copies in (1, COPIES):
        with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as pool:
            path = Path(folder) / "posts.jsonl"
            path.write_bytes(posts * copies)
            sizes.append(pool.submit(_measure, path).result())
    table = pd.DataFrame(sizes)
    times, peak = table["Seconds"][1] / table["Seconds"][0], table["Peak GB"][1]
    targets = [
        ("Time, as a multiple of one", f"≤ {MOST_TIMES}", times, times <= MOST_TIMES),
        ("Peak memory in GB", f"< {MOST_GIGABYTES}", peak, peak < MOST_GIGABYTES),
    ]
    return {
        "scale-targets": pd.DataFrame(
            [(work, target, f"{value:.1f}", verdict(met)) for work, target, value, met in targets],
            columns=[f"{COPIES} times {NEWSGROUPS}", "Target", "Measured", "Result"],
        ),
        "scale-sizes": table.assign(
            **{name: table[name].map("{:.1f}".format) for name in table if "econds" in name}
        ),
    }


def _measure(path: Path) -> dict[str, object]:
    # Imports and loading the compiled code would flatter the ratio, so they come first.
    fit(load_sample("teaching"), Settings.of())
    started = time.perf_counter()
    corpus = make_corpus(read_path(path), Layout(("text",), "label"))
    fitted = fit(corpus, Settings.of(doc_clusters=20))
    seconds = time.perf_counter() - started
    unit = 1 if sys.platform == "darwin" else 1024
    return {
        "Documents": f"{fitted.matrix.counts.shape[0]:,}",
        "Words": f"{fitted.matrix.counts.shape[1]:,}",
        "Seconds": seconds,
        "sIBCC's seconds": fitted.seconds,
        "Peak GB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9,
        "NMI": run_scores(fitted)["nmi"],
    }
