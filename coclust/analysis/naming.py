"""A short name for a group of texts, in the corpus's own words.

A name is judged as a search would be: it should find most of the group, and little else. It is one
word, or two. Two words that the texts write together, such as "waiting time", are preferred.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, reduce
from itertools import combinations

import numpy as np
from scipy.sparse import csr_array, vstack

from coclust.algorithms.model import OTHER
from coclust.analysis.documents.mentions import own_texts, placed_parts
from coclust.analysis.words.tables import foreign_mask, hidden_mask
from coclust.cache import cached
from coclust.corpus.text.counting import UNCOUNTED, matrix_columns, read_terms
from coclust.corpus.text.languages import LANGUAGES, stop_list
from coclust.corpus.text.reading import matrix_tokens
from coclust.corpus.text.segmenters import GRAMMAR
from coclust.corpus.text.words import written_together
from coclust.run import Run, by_clusters, by_features
from coclust.themes.likeness import originals, two_subjects, unrepeated

_CANDIDATES = 8  # words for each group
_WORTH_OF_PHRASE, _WORTH_OF_LIST = 0.95, 0.75  # against one word, which is the plainest name
_LEAST_USES, _LEAST_SHARE = 3, 0.1  # of a phrase, among the texts that have its rarer word
_TOLD_APART = re.compile(r" \(\d+\)$")  # what the vocabulary adds where two terms look alike


@cached(lambda run: by_clusters(run, run.themes.hidden_words))
def theme_names(run: Run) -> dict[int, str]:
    """No two are alike. A theme is named after the parts that speak of it, not whole answers."""
    labels, texts, parts = run.clustering.doc_labels, own_texts(run), placed_parts(run)
    docs, counts, themes = np.arange(len(labels)), run.matrix.counts, labels
    if texts.parts is not None and len(parts.docs):
        # A document that was moved has no part in its theme, so it counts whole.
        whole = np.setdiff1d(docs, parts.docs[parts.themes == labels[parts.docs]])
        cut = ~np.isin(parts.docs, whole)
        counts = vstack([counts[whole], texts.parts.counts[cut]], format="csr")
        docs = np.concatenate([whole, parts.docs[cut]])
        themes = np.concatenate([labels[whole], parts.themes[cut]])
    return group_names(run, docs, counts, themes)


def subject_names(run: Run, theme: int) -> list[str]:
    """The names of the two subjects that a theme holds. Empty if it holds one."""
    if not (found := two_subjects(run, theme)):
        return []
    groups = np.full(len(run.matrix.rows), OTHER)
    groups[found[0]] = found[1]
    names = group_names(run, np.arange(len(groups)), run.matrix.counts, groups)
    return [names[0], names[1]] if len(names) == 2 else []


def group_names(
    run: Run, docs: np.ndarray, counts: csr_array, groups: np.ndarray
) -> dict[int, str]:
    """Each row of `counts` is all or part of one of `docs`, and is in one of `groups` or OTHER."""
    kept = np.isin(docs, unrepeated(run))
    kept |= ~np.isin(groups, groups[kept])  # a group of nothing but late repeats
    docs, groups = docs[kept], groups[kept]
    uses = csr_array(counts[kept] > 0).tocsc()
    offers = [
        (-score, group, name, words)
        for group in np.unique(groups[groups != OTHER]).tolist()
        for score, name, words in _offers(run, uses, groups == group, docs[groups == group])
    ]
    names: dict[int, str] = {}
    taken: list[set[int]] = []
    for distinct in (True, False):  # a name that shares no word with another, if there is one
        for _, group, name, words in sorted(offers, key=lambda offer: offer[:3]):
            clashes = any(words & each if distinct else words == each for each in taken)
            if group not in names and not clashes and name not in names.values():
                names[group] = name
                taken.append(words)
    return names


def _offers(
    run: Run, uses: csr_array, members: np.ndarray, docs: np.ndarray
) -> Iterator[tuple[float, str, set[int]]]:
    """(score, name, its columns) for each name that the group could have."""
    inside, overall = uses.T @ members.astype(int), np.diff(uses.indptr)
    scores = _worth(inside, overall, members.sum()) * ~(_is_unfit(run) | hidden_mask(run))
    if scores[~foreign_mask(run)].any():  # a name is in one language
        scores[foreign_mask(run)] = 0
    best = [
        each for each in np.argsort(-scores, kind="stable")[:_CANDIDATES].tolist() if scores[each]
    ]
    has = dict(zip(best, uses[:, best].toarray().T, strict=True))
    written = {each: _TOLD_APART.sub("", run.matrix.words[each]) for each in best}
    phrases = _phrases(run, np.unique(originals(run)[docs]), best)  # copies make no phrase

    def score(found: np.ndarray) -> float:
        return float(_worth(np.sum(found & members), found.sum(), members.sum()))

    for word in best:
        # A word that mostly stands in one phrase, as "social" does, is named by that phrase.
        whole = (
            text
            for pair, (text, times) in phrases.items()
            if word in pair and times > inside[word] / 2 >= _LEAST_USES
        )
        yield score(has[word]), next(whole, written[word]), {word}
    for pair in combinations(best, 2):
        first, second = (written[each] for each in pair)
        together = score(has[pair[0]] | has[pair[1]])
        phrase, times = phrases.get(frozenset(pair), ("", 0))
        if times >= max(_LEAST_USES, _LEAST_SHARE * inside[list(pair)].min()):
            yield _WORTH_OF_PHRASE * together, phrase, set(pair)
        elif set(first.split()).isdisjoint(second.split()):
            yield _WORTH_OF_LIST * together, f"{first}, {second}", set(pair)


def _worth(inside: np.ndarray, overall: np.ndarray, members: int) -> np.ndarray:
    """Recall times the root of precision: above all, a name must be true of most members."""
    return inside / members * np.sqrt(inside / np.maximum(overall, 1))


def _phrases(run: Run, docs: np.ndarray, words: list[int]) -> Mapping[frozenset, tuple[str, int]]:
    """For pairs of `words` that stand side by side in `docs`, or around one stop word: the
    commonest wording, and how often they do."""
    if run.corpus.texts is None or run.settings.text.keyword_list:
        return {}
    pairs, tokens = _neighbours(run), matrix_tokens(run.corpus, run.matrix)
    bounds = (np.searchsorted(pairs[:, 1], np.array([n, n + 1], pairs.dtype)) for n in words)
    pairs = np.concatenate([pairs[:0], *(pairs[first:last] for first, last in bounds)])
    pairs = pairs[np.isin(pairs[:, 2], words)]
    pairs = pairs[pairs[:, 1] != pairs[:, 2]]  # “late late” is no phrase
    pairs = pairs[np.argsort(pairs[:, 3])]  # of equally common wordings, the first wins
    wordings: dict[frozenset, Counter[str]] = {}
    for _, first, second, start, end in pairs[np.isin(pairs[:, 0], run.matrix.rows[docs])].tolist():
        forms = [tokens.forms[each][1].lstrip(GRAMMAR) for each in tokens.form_ids[start : end + 1]]
        wordings.setdefault(frozenset((first, second)), Counter())[
            reduce(written_together, forms)
        ] += 1
    return {pair: (each.most_common(1)[0][0], each.total()) for pair, each in wordings.items()}


@cached(by_features)
def _neighbours(run: Run) -> np.ndarray:
    """A row for each two counted words in a row: the corpus row, their columns, and their span.

    They are sorted by the first word.
    """
    tokens = matrix_tokens(run.corpus, run.matrix)
    terms = read_terms(tokens, run.matrix.language, run.settings.text)
    columns, lengths = matrix_columns(terms, run.matrix.column_of_term)
    starts = np.flatnonzero(columns >= 0).astype(np.int32)
    ends = starts + lengths[starts] - 1
    breaks = np.cumsum(~tokens.follows)
    first, last = starts[:-1], ends[1:]
    near = (starts[1:] - ends[:-1] <= 2) & (last - first < 3) & (breaks[first] == breaks[last])
    # What stands between two words must be a built-in stop word, and no name or hidden word.
    stop_words = set(run.matrix.stop_words)
    is_link = np.array([form in stop_words for _, form in tokens.forms], bool)[tokens.form_ids]
    near &= (starts[1:] == ends[:-1] + 1) | (is_link & (terms.ids == UNCOUNTED))[starts[1:] - 1]
    first, second, last = first[near], starts[1:][near], last[near]
    table = tokens.texts_at(first), columns[first], columns[second], first, last
    return np.asfortranarray(np.stack(table, axis=1, dtype=np.int32)[np.argsort(table[1])])


@cached(by_features)
def _is_unfit(run: Run) -> np.ndarray:
    """Words such as "que" and "de", left by a few answers in another language."""
    return np.array([word in _common_stop_words() for word in run.matrix.words])


@cache
def _common_stop_words() -> frozenset[str]:
    lists = Counter(word for language in LANGUAGES for word in set(stop_list(language)))
    return frozenset(word for word, count in lists.items() if count >= 3 and len(word) <= 3)
