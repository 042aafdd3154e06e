"""The wall-clock time of sIBCC, and of IBCC's annealing, beside IBM's sib-clustering."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from timeit import timeit

import numpy as np
import pandas as pd

from benchmarks.data import NEWSGROUPS, Labelled, load
from benchmarks.fits import fit
from benchmarks.peer import sib_labels

_FITS: tuple[tuple[str, str, Callable[[Labelled, int], object]], ...] = (
    *(
        (name, "sIBCC", partial(fit, "sibcc"))
        for name in (NEWSGROUPS, "Reuters R8", "BBC News", "Classic3")
    ),
    ("rec vs talk", "IBCC, annealed, 4 × 32", partial(fit, "ibcc", word_clusters=32)),
)


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    """The peer gets one seed."""
    for warm_up in (sib_labels, _FITS[0][2], _FITS[-1][2]):
        warm_up(load(data, "arXiv"), 0)  # loads the compiled code, and starts the peer's processes
    rows = []
    for name, method, ours in _FITS:
        corpus = load(data, name)
        seconds = np.mean([timeit(partial(ours, corpus, seed), number=1) for seed in range(seeds)])
        peer = timeit(partial(sib_labels, corpus, 0), number=1)
        rows.append((name, method, f"{seconds:.2f}", f"{peer:.2f}", f"{peer / seconds:.1f}"))
    columns = ["Corpus", "Method", "Seconds", "sIB's seconds, ten starts", "Times faster"]
    return {"peer-speed": pd.DataFrame(rows, columns=columns)}
