"""IBCC with continuation (Algorithm 2): follow the solution as α rises.

The path lands on every hundredth, and nothing on it depends on where it will end. So a run that
ends at a hundredth equals that frame of a longer run.
"""

from functools import partial

import numpy as np

from coclust.algorithms.cluster_numbers import resolve_word_clusters
from coclust.algorithms.cuts import at_alpha
from coclust.algorithms.ibcc.continuation import Perturbing, Resplitting
from coclust.algorithms.ibcc.soft import SoftPartition, axes_of, entropy, history_row
from coclust.algorithms.kernels.compiling import announce_compiling
from coclust.algorithms.kernels.updates import updated_shares
from coclust.algorithms.model import AnnealingPath, Clustering, Frames
from coclust.features.model import Features
from coclust.progress import OnStep, Step

STAGE = "Annealing"
SMALLEST_STEP = 0.002
_SHARES_A_FRAME = 24_000  # on each side, though an item always keeps its strongest three


def anneal(
    features: Features,
    *,
    seed: int,
    on_step: OnStep,
    doc_clusters: int,
    word_clusters: int | None,
    alpha: float,
    resplit: bool,
) -> Clustering:
    asked = doc_clusters, resolve_word_clusters(features, doc_clusters, word_clusters)
    announce_compiling(updated_shares, on_step)
    axes = axes_of(features)
    solution = (Resplitting if resplit else Perturbing)(axes, asked, np.random.default_rng(seed))
    information = entropy(axes[0].masses) + axes[0].column_entropy - entropy(axes[0].matrix.values)
    wanted_rise = 3 * float(information) / 1000

    stops = [each / 100 for each in range(1, 100) if each / 100 < alpha - 1e-9] + [alpha]
    doc_frames = _blank_frames(len(stops), solution.docs, asked[0])
    word_frames = _blank_frames(len(stops), solution.words, asked[1])
    steps: list[Step] = []
    now = slope = i_out = 0.0
    for frame, stop in enumerate(stops):
        while now < stop:
            before, now = now, next_alpha(now, stop, slope, wanted_rise)
            progress = max(now - solution.flat_until, 0) / max(alpha - solution.flat_until, 1e-9)
            sweeps = 0
            if now > solution.flat_until:
                sweeps = solution.advance(now, now == stop, partial(on_step, Step(STAGE, progress)))
            row = history_row(solution.docs, solution.words, now, sweeps)
            slope, i_out = (row["i_out"] - i_out) / (now - before), row["i_out"]
            steps.append(Step(STAGE, progress, row))
            on_step(steps[-1])
        _record(doc_frames, frame, solution.docs)
        _record(word_frames, frame, solution.words)
    path = AnnealingPath(np.array(stops), doc_frames, word_frames, *asked)
    return at_alpha(Clustering(solution.docs.labels(), steps=tuple(steps), path=path), alpha)


def next_alpha(now: float, stop: float, slope: float, wanted_rise: float) -> float:
    """Δα = ΔI^out / slope, but at least SMALLEST_STEP, and landing on `stop`."""
    step = max(wanted_rise / slope, SMALLEST_STEP) if slope > 0 else np.inf
    return stop if now + step > stop - SMALLEST_STEP / 2 else now + step


def _blank_frames(count: int, side: SoftPartition, asked: int) -> Frames:
    items = len(side.shares)
    shape = count, items, min(asked, max(3, _SHARES_A_FRAME // items))
    return Frames(np.zeros(shape, np.uint16), np.zeros(shape, np.float16))


def _record(frames: Frames, frame: int, side: SoftPartition) -> None:
    if side.count == 1:
        frames.shares[frame, :, 0] = 1
        return
    left, width = side.shares.copy(), side.shares.shape[1]
    cells, starts = left.reshape(-1), np.arange(len(left)) * width
    for rank in range(min(frames.shares.shape[2], side.count)):
        best = left.argmax(axis=1)
        shares = cells[starts + best]
        frames.clusters[frame, :, rank] = best
        # These would round to 0 anyway, and numpy takes very long over each that underflows.
        frames.shares[frame, :, rank] = shares * (shares > 2.0**-25)
        cells[starts + best] = -1
