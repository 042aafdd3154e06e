"""What sIBCC finds its themes in: whole texts or their parts, with repeats thinned out."""

import numpy as np
from scipy.sparse import vstack

from coclust.algorithms.centres import in_context
from coclust.features.build import build_features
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
    if not features.is_mixed or parts is None or meaning is None:
        return sample
    single = np.setdiff1d(np.arange(len(rows)), parts.docs)
    counts = vstack([sample.word_joint[single], parts.counts], format="csr").sign()
    vectors = np.concatenate([meaning[single], in_context(meaning, parts)])
    order = np.random.default_rng(seed).permutation(len(vectors))[:MOST_UNITS]
    top_k = round(features.top_k * np.sqrt(len(order) / len(rows)))
    return build_features(
        counts[order], FeatureSettings(top_k=top_k), encoded=Encoded(features.model, vectors[order])
    )
