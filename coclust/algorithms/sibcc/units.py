"""What sIBCC finds its themes in: whole texts or their parts, with repeats thinned out."""

from dataclasses import replace

import numpy as np
from scipy.sparse import vstack

from coclust.algorithms.centres import in_context
from coclust.features.build import build_features
from coclust.features.expansion import MOST_ANCHORS, automatic_top_k, nearest_in_meaning
from coclust.features.model import Encoded, Features, FeatureSettings
from coclust.features.repeats import thinned

MOST_UNITS = 8000  # a larger corpus is sampled; the rest of it is then placed by the centres


def shuffled_documents(features: Features, seed: int) -> np.ndarray:
    """The documents that shape the themes, in random order, so that the first are a sample."""
    rows = thinned(features.word_joint, features.meaning)
    return np.random.default_rng(seed).permutation(rows)


def units_of(features: Features, seed: int) -> Features:
    """A row for each unit, in random order. Answers that mix subjects are taken part by part."""
    rows = shuffled_documents(features, seed)[:MOST_UNITS]
    sample = features.of_rows(rows)
    parts, meaning = sample.parts, sample.meaning
    if meaning is None:
        return sample
    if parts is None or not features.is_mixed:
        # The overlap of two clusters must not depend on the user's top-k or additional documents.
        related = meaning[:MOST_ANCHORS]
        top_k = automatic_top_k(len(meaning), len(related))
        found = nearest_in_meaning(meaning, related, meaning.mean(axis=0), top_k)
        return replace(sample, similarities=found)
    single = np.setdiff1d(np.arange(len(rows)), parts.docs)
    worded = np.flatnonzero(np.diff(parts.counts.indptr))  # "Oh well" shapes no theme
    counts = vstack([sample.word_joint[single], parts.counts[worded]], format="csr").sign()
    vectors = np.concatenate([meaning[single], in_context(meaning, parts)[worded]])
    order = np.random.default_rng(seed).permutation(len(vectors))[:MOST_UNITS]
    encoded = Encoded(features.model, vectors[order])
    return build_features(counts[order], FeatureSettings(), encoded=encoded)
