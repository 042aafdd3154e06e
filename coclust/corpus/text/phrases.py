"""Finds the words that together are one name for one thing, such as "quality of life"."""

import numpy as np
import pandas as pd

from coclust.corpus.text.counting import PHRASE_LENGTHS, UNCOUNTED, Terms, codes_of

_LEAST_TEXTS = 5  # a phrase in fewer may be one writer's habit
_LEAST_DIFFERENT = 3  # of those texts: copies of one prove nothing
_LEAST_NPMI = 0.5  # halfway from chance to never apart
_LEAST_SHARE = 0.05  # of each word's uses: "new" is not bound to any one noun
_LEAST_SHARE_IF_LONG = 0.1  # longer stretches are many, and most are only turns of speech
# In a text of a few words, "card" may be all that links "credit card" to "visa card".
_FEW_WORDS, _LEAST_SHARE_AMONG_FEW = 10, 0.5
_FRAGMENT = 0.7  # with the same word beside it this often, it is part of something longer


def find_phrases(terms: Terms) -> list[str]:
    """The user's stop words have no say, so that adding one changes no other phrase."""
    uses = np.bincount(terms.ids, minlength=len(terms.id_of))
    uses[UNCOUNTED] = 0
    is_short = uses.sum() < _FEW_WORDS * np.count_nonzero(np.diff(terms.tokens.starts))
    contents, found = _contents(terms), []
    for length in PHRASE_LENGTHS:
        share = _LEAST_SHARE if length == 2 else _LEAST_SHARE_IF_LONG
        share = _LEAST_SHARE_AMONG_FEW if is_short else share
        phrases = terms.stretches(_examples(terms, length, uses, share, contents), length)
        found += [each for each in phrases if each.count(" ") == length - 1]
    return [each for each in found if each not in terms.parted_phrases]


def _examples(
    terms: Terms, length: int, uses: np.ndarray, least_share: float, contents: np.ndarray
) -> np.ndarray:
    """Where each phrase of this length is first used."""
    places = terms.openings(length)
    ends = uses[terms.ids[places]], uses[terms.ids[places + length - 1]]
    places = places[np.minimum(*ends) >= _LEAST_TEXTS]
    which = pd.factorize(codes_of(terms.pieces(places, length)))[0]
    often = np.bincount(which)[which] >= _LEAST_TEXTS
    places = places[often]
    _, firsts, which, together = np.unique(which[often], True, True, True)
    examples, total = places[firsts], len(terms.ids)

    words = np.sort(terms.ids[examples[:, None] + np.arange(length)], axis=1)
    bound = ((np.diff(words, axis=1) > 0) | (words[:, 1:] == UNCOUNTED)).all(axis=1)
    # Of several words, the two commonest are the likeliest to meet by chance.
    second, first = np.sort(uses[words], axis=1)[:, -2:].T.astype(float)
    npmi = np.log(together * total / (first * second)) / np.log(total / together)
    bound &= (npmi >= _LEAST_NPMI) & (together >= least_share * first)

    places, which = places[bound[which]], which[bound[which]]
    where = terms.tokens.texts_at(places)
    for held_by, least in ((where, _LEAST_TEXTS), (contents[where], _LEAST_DIFFERENT)):
        distinct = np.unique(np.stack([which, held_by]), axis=1)[0]
        bound &= np.bincount(distinct, minlength=len(bound)) >= least
    follows, ids = np.append(terms.tokens.follows, False), np.append(terms.ids, UNCOUNTED)
    after = places + length
    for neighbours in (ids[places - 1] * follows[places], ids[after] * follows[after]):
        bound &= _commonest(which, neighbours, len(uses), len(bound)) < _FRAGMENT * together
    return examples[bound]


def _contents(terms: Terms) -> np.ndarray:
    """A number for each text, which is the same for texts with the same counted words."""
    marks = np.random.default_rng(0).integers(1, 2**32, len(terms.id_of))
    marks[UNCOUNTED] = 0
    return np.diff(np.append(0, np.cumsum(marks[terms.ids]))[terms.tokens.starts])


def _commonest(phrase: np.ndarray, neighbours: np.ndarray, terms: int, phrases: int) -> np.ndarray:
    """For each phrase, how often its commonest neighbour that counts stands beside it."""
    codes, uses = np.unique(
        (phrase * terms + neighbours)[neighbours != UNCOUNTED], return_counts=True
    )
    most = np.zeros(phrases, int)
    np.maximum.at(most, codes // terms, uses)
    return most
