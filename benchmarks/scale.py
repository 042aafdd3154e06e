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
from coclust.analysis.scores import run_scores
from coclust.corpus.build import make_corpus
from coclust.corpus.model import Layout
from coclust.corpus.read import read_path
from coclust.corpus.samples import load_sample
from coclust.pipeline import fit
from coclust.settings import Settings

COPIES = 10


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    """One fit of each size, whatever `seeds` is."""
    posts = gzip.decompress((data / FILES[NEWSGROUPS]).read_bytes())
    sizes = []
    for copies in (1, COPIES):
        with (
            TemporaryDirectory() as folder,
            ProcessPoolExecutor(1, get_context("forkserver")) as pool,
        ):
            path = Path(folder) / "posts.jsonl"
            path.write_bytes(posts * copies)
            sizes.append(pool.submit(_measure, path).result())
    return {"scale-sizes": pd.DataFrame(sizes)}


def _measure(path: Path) -> dict[str, object]:
    # Imports and loading the compiled code would flatter the ratio, so they come first.
    fit(load_sample("teaching"), Settings.of())
    started = time.perf_counter()
    corpus = make_corpus(read_path(path), Layout(("text",), "label"))
    fitted = fit(corpus, Settings.of(doc_clusters=20))
    seconds = time.perf_counter() - started
    return {
        "Documents": f"{fitted.matrix.counts.shape[0]:,}",
        "Words": f"{fitted.matrix.counts.shape[1]:,}",
        "Seconds": f"{seconds:.1f}",
        "sIBCC's seconds": f"{fitted.seconds:.1f}",
        "Peak GB": f"{peak_gigabytes():.1f}",
        "NMI": run_scores(fitted)["nmi"],
    }


def peak_gigabytes() -> float:
    """Call it in a forkserver's process: a spawned one starts with its parent's peak."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
