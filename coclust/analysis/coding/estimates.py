"""Each theme's share of the base, corrected by the random sample, and how often it errs.

The share rests on a regression of its own, on the coded documents and the themes' words alone. The
draft and Learn treat coded documents unlike the others, and would bias it.
"""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from coclust.algorithms.classifier.ridge import Ridge
from coclust.algorithms.shares import Z, corrected_share, error_variance
from coclust.analysis.base import base_of
from coclust.analysis.coding.judged import judged
from coclust.analysis.coding.plotted import MOST, in_bands, points_of
from coclust.analysis.coding.sample import own_sample, random_sample
from coclust.analysis.documents.mentions import hit_table, machine_table, mention_table
from coclust.analysis.names import cluster_id, theme_titles
from coclust.cache import cached
from coclust.run import Run, by_features

FEWEST = 30  # coded documents for an estimate, unless the base is smaller
_NO, _YES = 0.1, 0.7  # the scores that are taken for a sure no and a sure yes
_COLUMNS = ["cluster", "name", "share", "low", "high", "precision", "recall", "coded", "counted"]


def estimates(run: Run) -> pd.DataFrame:
    """A row for each theme. `share` is that of the documents that speak of it.

    Where `low` is NaN, the sample is too small, and `share` is only `counted`, the machine's count.
    `coded` is the size of the theme's sample.
    """
    base, mentioned, rows = base_of(run), mention_table(run), []
    inside, samples = np.flatnonzero(base.weights > 0), _samples(run)
    for theme, title in theme_titles(run).items():
        parts, sample = _parts(run, theme), samples.get(theme, inside[:0])
        counted = float(base.share(mentioned[:, parts].sum(axis=1) > 0))
        row = {"cluster": theme, "name": title.removeprefix(cluster_id("doc", theme)).strip()}
        row |= {"share": counted, "counted": counted, "coded": len(sample)}
        if len(sample) and len(sample) >= min(FEWEST, len(inside)):
            truth, weights = judged(run).yes[sample][:, parts].any(axis=1), base.weights[sample]
            predicted = _chance(_all_scores(run)[inside], parts)
            places = np.searchsorted(inside, sample)
            row |= vars(corrected_share(predicted, base.weights[inside], places, truth))
            taken = machine_table(run)[sample][:, parts].any(axis=1)
            for name, among in (("precision", taken), ("recall", truth)):
                row[name] = weights @ (truth & taken) / (weights @ among or np.nan)
        rows.append(row)
    return pd.DataFrame(rows, columns=_COLUMNS).astype(dict.fromkeys(_COLUMNS[2:7], float))


def margins(run: Run, more: int) -> tuple[float, float] | None:
    """Half the widest interval, now and after `more` documents. None before any estimate."""
    weights, found = base_of(run).weights, []
    size = int(np.count_nonzero(weights))
    for theme, sample in _samples(run).items():
        if len(sample) and len(sample) >= min(FEWEST, size):
            parts = _parts(run, theme)
            truth = judged(run).yes[sample][:, parts].any(axis=1)
            errors = truth - _chance(_coded_scores(run)[sample], parts)
            spread = len(sample) * error_variance(errors, weights, sample)
            counts = len(sample), min(len(sample) + more, size)
            now, then = (Z * (spread * (1 / count - 1 / size)) ** 0.5 for count in counts)
            found.append((now, then))
    return max(found, default=None)


def _samples(run: Run) -> dict[int, np.ndarray]:
    """For each theme, the random sample as far as it was coded with that theme on the list."""
    if not len(sample := random_sample(run)):
        return {}
    # The user's own sample stands alone too, where earlier codes lack a verdict on its themes.
    both = [_known(run, each) for each in (sample, own_sample(run))]
    return {theme: max((each[theme] for each in both), key=len) for theme in both[0]}


def _known(run: Run, sample: np.ndarray) -> dict[int, np.ndarray]:
    said, themes = judged(run), run.themes
    yes, no, lengths = said.yes[sample], said.no[sample], {}
    for theme in themes.numbers("doc"):
        parts = _parts(run, theme)
        known = yes[:, parts].any(axis=1) | no[:, parts].all(axis=1)
        lengths[theme] = int(np.append(known, False).argmin())

    def family(theme: int) -> int:
        """A yes from before a split does not say which of the halves it is for."""
        source = themes.of("doc", theme).split_from
        return theme if source is None else source

    found = {}
    for theme in lengths:
        kin = [each for each in lengths if family(each) in (theme, family(theme))]
        kin = [theme] if themes.sub_themes(theme) else [theme, *kin]
        found[theme] = sample[: min(lengths[each] for each in kin)]
    return found


def _parts(run: Run, theme: int) -> list[int]:
    return run.themes.sub_themes(theme) or [theme]


def _chance(scores: np.ndarray, parts: list[int]) -> np.ndarray:
    return np.clip((scores[:, parts].max(axis=1) - _NO) / (_YES - _NO), 0, 1)


def _by_codes(run: Run) -> tuple[Hashable, ...]:
    themes, said = run.themes, judged(run)
    return by_features(run, themes.verdicts, tuple(themes.definitions.items()), said.yes.shape)


@cached(_by_codes)
def _regression(run: Run) -> tuple[np.ndarray, Ridge]:
    said = judged(run)
    docs = np.random.default_rng(0).permutation(np.flatnonzero(said.coded))[:MOST]
    answers = np.where((said.yes | said.no)[docs], said.yes[docs], np.nan)
    guesses = hit_table(run)[docs].astype(float)
    return docs, Ridge.fit(points_of(run, docs), guesses, answers, np.ones(len(docs)))


def _scores(run: Run, wanted: np.ndarray) -> np.ndarray:
    (docs, ridge), words = _regression(run), hit_table(run)
    scores = np.zeros(words.shape, np.float32)
    scores[docs] = ridge.left_out
    if len(rest := np.setdiff1d(np.flatnonzero(wanted), docs)):
        for band, points in in_bands(run, rest):
            scores[band] = ridge.scores(points, words[band])
    return scores


@cached(_by_codes, size=2)
def _coded_scores(run: Run) -> np.ndarray:
    return _scores(run, judged(run).coded)


@cached(_by_codes, size=2)
def _all_scores(run: Run) -> np.ndarray:
    return _scores(run, np.ones(len(run.matrix.rows), bool))
