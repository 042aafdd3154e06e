"""sIBCC and IBCC's annealing against IBM's sib-clustering, in quality and in wall-clock time."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sib import SIB

from benchmarks.data import ELEVEN, NEWSGROUPS, Labelled, load
from benchmarks.fits import as_matrix, fit, nmi
from benchmarks.tables import spread, verdict

ANNEALED, ANNEALED_WORD_CLUSTERS = "rec vs talk", 32
Labeller = Callable[[Labelled, int], np.ndarray]


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    corpora = {name: load(data, name) for name in (NEWSGROUPS, *ELEVEN)}
    fits = timed_fits(corpora, seeds)
    return {"peer-targets": _targets(fits, seeds), "peer-corpora": by_corpus(fits, corpora)}


def timed_fits(corpora: dict[str, Labelled], seeds: int) -> pd.DataFrame:
    methods: dict[str, Labeller] = {"ours": partial(_ours, "sibcc"), "peer": _peer}
    annealing = {"annealing": partial(_ours, "ibcc", word_clusters=ANNEALED_WORD_CLUSTERS)}
    smallest = min(corpora.values(), key=lambda corpus: corpus.counts.nnz)
    for labeller in (methods | annealing).values():
        labeller(smallest, 0)  # loads the compiled code, and starts the peer's processes

    rows = []
    for name, corpus in corpora.items():
        for seed in range(seeds):
            for method, labeller in (methods | annealing if name == ANNEALED else methods).items():
                started = time.perf_counter()
                labels = labeller(corpus, seed)
                rows.append((name, method, time.perf_counter() - started, nmi(corpus, labels)))
    return pd.DataFrame(rows, columns=["corpus", "method", "seconds", "nmi"])


def _ours(method: str, corpus: Labelled, seed: int, **values: int) -> np.ndarray:
    return fit(method, corpus, seed, **values).doc_labels


def _peer(corpus: Labelled, seed: int) -> np.ndarray:
    counts = as_matrix(corpus).astype(np.int64)
    return SIB(corpus.n_classes, random_state=seed).fit(counts).labels_


def by_corpus(fits: pd.DataFrame, corpora: dict[str, Labelled]) -> pd.DataFrame:
    rows = []
    for name, corpus in corpora.items():
        ours, peer = (
            fits[(fits["corpus"] == name) & (fits["method"] == method)]
            for method in ("ours", "peer")
        )
        rows.append(
            {
                "Corpus": name,
                "Documents": f"{corpus.counts.shape[0]:,}",
                "Classes": corpus.n_classes,
                "sIBCC NMI": spread(ours["nmi"]),
                "Peer NMI": spread(peer["nmi"]),
                "Lead": f"{ours['nmi'].mean() - peer['nmi'].mean():+.3f}",
                "sIBCC seconds": spread(ours["seconds"], 2),
                "Peer seconds": spread(peer["seconds"], 2),
                "Times faster": f"{peer['seconds'].mean() / ours['seconds'].mean():.1f}",
            }
        )
    return pd.DataFrame(rows)


def _targets(fits: pd.DataFrame, seeds: int) -> pd.DataFrame:
    score, seconds = (fits.pivot_table(values, "corpus", "method") for values in ("nmi", "seconds"))
    faster = seconds["peer"] / seconds["ours"]
    leads = (score["ours"] - score["peer"]).drop(NEWSGROUPS)
    at_least = [
        (f"{NEWSGROUPS}: NMI", 0.73, score["ours"][NEWSGROUPS], ".3f"),
        (f"{NEWSGROUPS}: times faster than the peer", 10, faster[NEWSGROUPS], ".1f"),
        ("The other corpora: mean lead in NMI", 0.02, leads.mean(), "+.3f"),
        (f"The smallest lead ({leads.idxmin()})", -0.01, leads.min(), "+.3f"),
        (f"The least speed-up ({faster.idxmin()}): times faster", 1, faster.min(), ".1f"),
    ]
    rows = [
        (work, f"≥ {target}", f"{value:{form}}", verdict(value >= target))
        for work, target, value, form in at_least
    ]
    slower = seconds["annealing"][ANNEALED] / seconds["peer"][ANNEALED]
    work = f"IBCC annealing of {ANNEALED}, 4 × {ANNEALED_WORD_CLUSTERS}: times the peer's time"
    rows.append((work, "≤ 2", f"{slower:.1f}", verdict(slower <= 2)))
    return pd.DataFrame(rows, columns=["Work", "Target", f"Mean of {seeds} seeds", "Result"])
