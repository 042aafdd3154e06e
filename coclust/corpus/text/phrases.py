"""Finds the pairs of words that are one name for one thing, such as "climate change"."""

import numpy as np

from coclust.corpus.text.counting import UNCOUNTED, Terms

_LEAST_TEXTS = 5  # a pair in fewer may be one writer's habit
_LEAST_DIFFERENT = 3  # of those texts: copies of one prove nothing
_LEAST_NPMI = 0.5  # halfway from chance to never apart
_LEAST_SHARE = 0.05  # of each word's uses: "new" is not bound to any one noun
# In a text of a few words, "card" may be all that links "credit card" to "visa card".
_FEW_WORDS, _LEAST_SHARE_AMONG_FEW = 10, 0.5
_FRAGMENT = 0.7  # a pair with the same word beside it this often is part of something longer


def find_phrases(terms: Terms) -> list[str]:
    """The user's stop words have no say, so that adding one changes no other phrase."""
    size, codes = len(terms.id_of), terms.pair_codes()
    pairs, which, together = np.unique(codes, return_inverse=True, return_counts=True)
    first, second = np.divmod(pairs, size)
    alone = np.bincount(terms.ids, minlength=size).astype(float)
    total = len(terms.ids)
    npmi = np.log(together * total / (alone[first] * alone[second])) / np.log(total / together)
    bound = (together >= _LEAST_TEXTS) & (npmi >= _LEAST_NPMI) & (first != second)
    texts = np.count_nonzero(np.diff(terms.tokens.starts))
    is_short = total - alone[UNCOUNTED] < _FEW_WORDS * texts
    least_share = _LEAST_SHARE_AMONG_FEW if is_short else _LEAST_SHARE
    bound &= together >= least_share * np.maximum(alone[first], alone[second])

    places, which = terms.pair_places[bound[which]], which[bound[which]]
    where = terms.tokens.texts_at(places)
    for held_by, least in ((where, _LEAST_TEXTS), (_contents(terms)[where], _LEAST_DIFFERENT)):
        distinct = np.unique(np.stack([which, held_by]), axis=1)[0]
        bound &= np.bincount(distinct, minlength=len(pairs)) >= least
    follows, ids = np.append(terms.tokens.follows, False), np.append(terms.ids, UNCOUNTED)
    for neighbours in (ids[places - 1] * follows[places], ids[places + 2] * follows[places + 2]):
        bound &= _commonest(which, neighbours, size, len(pairs)) < _FRAGMENT * together

    names = list(terms.id_of)
    found = (f"{names[a]} {names[b]}" for a, b in zip(first[bound], second[bound], strict=True))
    return [each for each in found if each.count(" ") == 1 and each not in terms.parted_phrases]


def _contents(terms: Terms) -> np.ndarray:
    """A number for each text, which is the same for texts with the same counted words."""
    marks = np.random.default_rng(0).integers(1, 2**32, len(terms.id_of))
    marks[UNCOUNTED] = 0
    return np.diff(np.append(0, np.cumsum(marks[terms.ids]))[terms.tokens.starts])


def _commonest(pair: np.ndarray, neighbours: np.ndarray, terms: int, pairs: int) -> np.ndarray:
    """For each pair, how often its commonest neighbour that counts stands beside it."""
    codes, uses = np.unique(
        (pair * terms + neighbours)[neighbours != UNCOUNTED], return_counts=True
    )
    most = np.zeros(pairs, int)
    np.maximum.at(most, codes // terms, uses)
    return most
