"""A run in a line of words."""

import numpy as np

from coclust.methods import ALPHA, GAMMA, METHODS
from coclust.run import Run


def describe_run(run: Run) -> str:
    """Such as "IBCC, α = 0.99 · 8 × 16 clusters · seed 0", with the counts that were found."""
    settings, clustering = run.settings, run.clustering
    method = [METHODS[settings.method].label]
    method += [
        f"{each.label} = {settings.parameters[each.name]:g}"
        for each in (ALPHA, GAMMA)
        if each.name in settings.parameters
    ]
    sides = (clustering.doc_labels, clustering.word_labels)
    counts = " × ".join(
        str(len(np.unique(labels[labels >= 0]))) for labels in sides if labels is not None
    )
    parts = [", ".join(method), f"{counts} clusters"]
    if top_k := run.features.top_k:
        parts.append(f"top-k {top_k}" + (" by meaning" if run.features.model else ""))
    if settings.features.svd_dims:
        parts.append(f"SVD {settings.features.svd_dims}")
    return " · ".join([*parts, f"seed {settings.seed}"])
